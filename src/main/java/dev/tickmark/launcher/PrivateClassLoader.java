package dev.tickmark.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the product and its libraries from a folder of {@code tickmark.jar} in which the
 * application's class loader does not look.
 *
 * <p>Classes are sought in the jar before the parent. The platform loader hands out the classes of
 * every module in the boot layer, and so would give us the SLF4J or JNA of an application that runs
 * from the module path.
 */
final class PrivateClassLoader extends ClassLoader {
  private static final String FOLDER = "TICKMARK-INF/";

  static {
    registerAsParallelCapable();
  }

  private final ProtectionDomain domain;
  private final URI location;
  private final ZipFile jar;

  /** Opens, for the life of the JVM, the jar that is the code source of {@code domain}. */
  PrivateClassLoader(ProtectionDomain domain) throws IOException, URISyntaxException {
    super("tickmark", getPlatformClassLoader());
    this.domain = domain;
    this.location = domain.getCodeSource().getLocation().toURI();
    this.jar = new ZipFile(new File(location));
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry(FOLDER + name.replace('.', '/') + ".class");
    if (entry == null) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name, entry);
    }
  }

  /** Reads straight from the open jar, which spares the JDK's URL machinery. */
  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ZipEntry entry = jar.getEntry(FOLDER + name);
    try {
      return entry == null ? getParent().getResourceAsStream(name) : jar.getInputStream(entry);
    } catch (IOException e) {
      return null; // As ClassLoader does for a resource that it cannot open.
    }
  }

  @Override
  protected @Nullable URL findResource(String name) {
    if (jar.getEntry(FOLDER + name) == null) {
      return null;
    }
    try {
      String escapedPath = new URI(null, null, "/" + FOLDER + name, null).getRawPath();
      return new URI("jar:" + location + "!" + escapedPath).toURL();
    } catch (URISyntaxException | MalformedURLException e) {
      throw new IllegalStateException("No URL for " + name + " in " + location, e);
    }
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    URL url = findResource(name);
    return Collections.enumeration(url == null ? List.of() : List.of(url));
  }

  private Class<?> define(String name, ZipEntry entry) throws ClassNotFoundException {
    if (name.startsWith("dev.tickmark.")) {
      defineVersionedPackage(name.substring(0, name.lastIndexOf('.')));
    }
    try (InputStream in = jar.getInputStream(entry)) {
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length, domain);
    } catch (IOException e) {
      throw new ClassNotFoundException(name + " cannot be read from " + location, e);
    }
  }

  private synchronized void defineVersionedPackage(String name) {
    if (getDefinedPackage(name) == null) {
      String version = getClass().getPackage().getImplementationVersion();
      definePackage(name, null, null, null, "Tickmark", version, null, null);
    }
  }
}
