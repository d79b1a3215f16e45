package dev.tickmark.platform;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * The shim as a file that the dynamic linker can open: the one that {@code tickmark.library} names,
 * else a private copy from the jar that is deleted on closing. The JVM gives a file to one class
 * loader only, so each loader makes its own copy.
 */
final class ShimFile implements AutoCloseable {
  private static final String NAME = System.mapLibraryName("tickmark");
  private static final String FOLDER_REMEDY =
      "name a writable folder that allows execution with -Dtickmark.tmpdir=FOLDER";

  /** How long another process may take between unpacking its shim and loading it. */
  private static final long LOADING_MILLIS = 60_000;

  private final File file;
  private final @Nullable File privateFolder;

  private ShimFile(File file, @Nullable File privateFolder) {
    this.file = file;
    this.privateFolder = privateFolder;
  }

  static ShimFile open() throws ShimException {
    String library = Settings.get("library");
    if (library != null) {
      return new ShimFile(new File(library).getAbsoluteFile(), null);
    }
    return unpack(readFromJar());
  }

  /** Returns a private copy, for when another class loader has this file. */
  ShimFile copy() throws ShimException {
    try {
      return unpack(Files.readAllBytes(file.toPath()));
    } catch (IOException e) {
      throw new ShimException(
          file + " cannot be copied (" + FileAccess.explain(e) + "); check tickmark.library", e);
    }
  }

  private static ShimFile unpack(byte[] shim) throws ShimException {
    File parent = temporaryFolder();
    ShimFile copy = null;
    try {
      File folder = createPrivateFolder(parent);
      copy = new ShimFile(new File(folder, NAME), folder);
      try (OutputStream out = new FileOutputStream(copy.file)) {
        out.write(shim);
      }
      return copy;
    } catch (IOException e) {
      if (copy != null) {
        copy.close();
      }
      throw new ShimException(
          "the shim cannot be unpacked in "
              + parent
              + " ("
              + FileAccess.explain(e)
              + "); "
              + FOLDER_REMEDY,
          e);
    }
  }

  String path() {
    return file.getPath();
  }

  /** Explains the dynamic linker's refusal of this file. */
  ShimException refused(UnsatisfiedLinkError e) {
    return new ShimException(
        privateFolder == null
            ? "tickmark.library names "
                + file
                + ", which is not a shim for this machine ("
                + e.getMessage()
                + "); correct or remove the setting"
            : "the shim cannot be loaded from "
                + privateFolder.getParent()
                + ", which may be mounted noexec ("
                + e.getMessage()
                + "); "
                + FOLDER_REMEDY,
        e);
  }

  @Override
  public void close() {
    if (privateFolder != null && !delete(file, privateFolder)) {
      sweep(privateFolder.getParentFile());
    }
  }

  private static boolean delete(File file, File folder) {
    file.delete();
    return folder.delete();
  }

  /** Windows keeps a loaded library until its process ends, so a later process deletes it. */
  private static void sweep(@Nullable File parent) {
    File[] folders = parent == null ? null : parent.listFiles();
    for (File folder : folders == null ? new File[0] : folders) {
      boolean old = System.currentTimeMillis() - folder.lastModified() > LOADING_MILLIS;
      if (old && folder.getName().matches("tickmark-\\p{XDigit}+")) {
        var unusedMayBeInUse = delete(new File(folder, NAME), folder);
      }
    }
  }

  private static byte[] readFromJar() throws ShimException {
    String platform = Platform.name();
    try (InputStream in = openResource("dev/tickmark/platform/" + platform + "/" + NAME)) {
      if (in == null) {
        throw new ShimException(
            "this build has no shim for "
                + platform
                + "; build Tickmark with a C compiler, or set -Dtickmark.library=FILE",
            null);
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new ShimException("the shim cannot be read from the jar (" + e + "); replace it", e);
    }
  }

  // Through the loader: in a named module, Class.getResourceAsStream takes a slower road.
  private static @Nullable InputStream openResource(String path) {
    ClassLoader loader = ShimFile.class.getClassLoader();
    return (loader != null ? loader : ClassLoader.getSystemClassLoader()).getResourceAsStream(path);
  }

  private static File temporaryFolder() {
    String chosen = Settings.get("tmpdir");
    return new File(chosen != null ? chosen : System.getProperty("java.io.tmpdir"))
        .getAbsoluteFile();
  }

  // Files.createTempDirectory would start SecureRandom, and with it the host's security providers.
  private static File createPrivateFolder(File parent) throws IOException {
    while (true) {
      File folder = new File(parent, "tickmark-" + Long.toHexString(System.nanoTime()));
      try {
        Files.createDirectory(folder.toPath(), FileAccess.ownerOnlyFolder());
        return folder;
      } catch (FileAlreadyExistsException taken) {
        Thread.onSpinWait();
      }
    }
  }
}
