package dev.tickmark.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.region.Region;
import dev.tickmark.testing.Jvm;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.Callable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassLoaderLeakIT {
  @ParameterizedTest(name = "the library is the {0}''s")
  @ValueSource(strings = {"application", "server"})
  void anUndeployedApplicationIsCollected(String owner) {
    assertThat(Jvm.withLibrary(Server.class).run(owner).succeeded().stdout())
        .startsWith("collected: true");
  }

  /** The first, and only, user of the library. */
  public static final class Application implements Callable<String> {
    @Override
    public String call() {
      Region region = Region.named("request");
      region.enter().close();
      region.stop(region.start());
      return region.stats().toString();
    }
  }

  static final class Server {
    public static void main(String[] arguments) throws Exception {
      WeakReference<ClassLoader> loader = deployAndDiscard(arguments[0].equals("application"));
      for (int i = 0; i < 200 && !loader.refersTo(null); i++) {
        System.gc();
        Thread.sleep(50);
      }
      System.out.println("collected: " + loader.refersTo(null));
    }

    private static WeakReference<ClassLoader> deployAndDiscard(boolean ownLibrary)
        throws Exception {
      try (URLClassLoader loader = ownLibrary ? Loaders.ofClassPath() : sharingTheLibrary()) {
        Loaders.call(loader, Application.class);
        if (ownLibrary) {
          shortenTheIdleSpell(loader.loadClass(Housekeeper.class.getName()));
        }
        return new WeakReference<>(loader);
      }
    }

    private static URLClassLoader sharingTheLibrary() {
      URL tests = Server.class.getProtectionDomain().getCodeSource().getLocation();
      return new URLClassLoader(new URL[] {tests}) {
        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
          return name.equals(Application.class.getName()) ? findClass(name) : super.loadClass(name);
        }
      };
    }

    private static void shortenTheIdleSpell(Class<?> housekeeper)
        throws ReflectiveOperationException {
      Field shared = housekeeper.getDeclaredField("SHARED");
      Field spell = housekeeper.getDeclaredField("spellNanos");
      shared.setAccessible(true);
      spell.setAccessible(true);
      spell.setLong(shared.get(null), 1);
    }
  }
}
