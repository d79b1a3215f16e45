package dev.tickmark.platform;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** The permissions of the files that Tickmark creates, and words for why a file failed. */
public final class FileAccess {
  private FileAccess() {}

  /** Returns the attributes of a new file that only its owner can use. */
  public static FileAttribute<?>[] ownerOnlyFile() {
    return permissions("rw-------");
  }

  /** Returns the attributes of a new folder that only its owner can use. */
  public static FileAttribute<?>[] ownerOnlyFolder() {
    return permissions("rwx------");
  }

  /** Makes a file that exists already, such as a socket, one that only its owner can use. */
  public static void restrictToOwner(Path file) throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
  }

  /** Returns the cause of a failure. The commonest exceptions hold only the file's name. */
  public static String explain(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    } else if (e instanceof FileAlreadyExistsException) {
      return "it exists already";
    }
    return String.valueOf(
        e instanceof FileSystemException failure ? failure.getReason() : e.getMessage());
  }

  private static FileAttribute<?>[] permissions(String permissions) {
    if (!FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
      return new FileAttribute<?>[0];
    }
    return new FileAttribute<?>[] {
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
    };
  }
}
