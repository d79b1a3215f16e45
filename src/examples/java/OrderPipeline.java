import dev.tickmark.recording.Snapshot;
import dev.tickmark.region.Region;
import dev.tickmark.region.Scope;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Times the stages of a small order pipeline, and prints their percentiles. After {@code mvn
 * package}:
 *
 * <pre>
 * java -cp 'target/tickmark-0.1.0.jar:target/lib/*' src/examples/java/OrderPipeline.java
 * </pre>
 */
@SuppressWarnings({"try", "DefaultPackage"}) // a scope need not be used; one file needs no package
public final class OrderPipeline {
  private static final Region ORDER = Region.named("order");
  private static final Region PARSE = Region.named("order.parse");
  private static final Region PRICE = Region.named("order.price");
  private static final Region QUEUED = Region.named("shipping.queued");

  private static final int ORDERS = 100_000;

  private final ExecutorService shipping = Executors.newSingleThreadExecutor();
  private long revenueCents;

  private OrderPipeline() {}

  /** Takes the orders, one in a thousand of them malformed. */
  public static void main(String[] arguments) throws InterruptedException {
    var pipeline = new OrderPipeline();
    for (int i = 1; i <= ORDERS; i++) {
      pipeline.accept("quantity=" + (i % 1000 == 0 ? "many" : i % 20));
    }
    pipeline.shipping.shutdown();
    pipeline.shipping.awaitTermination(1, TimeUnit.MINUTES);

    System.out.println("Revenue: " + pipeline.revenueCents + " cents\n");
    System.out.print(Snapshot.take());
  }

  private void accept(String order) {
    // Scopes nest: the self time of "order" leaves out parsing and pricing.
    try (Scope scope = ORDER.enter()) {
      try {
        revenueCents += priceCents(parseQuantity(order));
      } catch (NumberFormatException e) {
        scope.fail();
        return;
      }
      // A token can stop on another thread.
      long token = QUEUED.start();
      shipping.execute(() -> QUEUED.stop(token));
    }
  }

  private static int parseQuantity(String order) {
    try (Scope scope = PARSE.enter()) {
      return Integer.parseInt(order.substring(order.indexOf('=') + 1));
    }
  }

  private static long priceCents(int quantity) {
    try (Scope scope = PRICE.enter()) {
      return Math.round(250 * Math.pow(quantity, 0.9));
    }
  }
}
