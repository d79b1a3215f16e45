import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Random;

/**
 * The subject of the tutorial: a small HTTP service on H2, with a client of its own and a bad p99.
 * It knows nothing of Tickmark. Its first argument is how many seconds to run, and any more are SQL
 * statements to run first.
 */
@SuppressWarnings("DefaultPackage")
public final class OrderService {
  private static final int ORDERS = 100_000;
  private static final int CUSTOMERS = 20_000;

  private final Connection database;

  private OrderService(Connection database) {
    this.database = database;
  }

  /** Serves on a free port of the loopback interface, and sends itself requests. */
  public static void main(String[] arguments) throws IOException, SQLException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try (var database = DriverManager.getConnection("jdbc:h2:mem:");
        var setUp = database.createStatement()) {
      setUp.execute(
          "create table orders(id int primary key, customer int, cents int) as select x, mod(x, "
              + CUSTOMERS
              + "), mod(x * 31, 9000) from system_range(1, "
              + ORDERS
              + ")");
      for (int i = 1; i < arguments.length; i++) {
        setUp.execute(arguments[i]);
      }
      var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext("/", new OrderService(database)::handle);
      server.start();
      System.out.println("OrderService is process " + ProcessHandle.current().pid());
      sendRequests(
          "http://localhost:" + server.getAddress().getPort(), Long.parseLong(arguments[0]));
      server.stop(0);
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String[] path = exchange.getRequestURI().getPath().split("/", -1);
      int id = Integer.parseInt(path[2]);
      byte[] body =
          Long.toString(path[1].equals("order") ? order(id) : customerTotal(id)).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private long order(int id) throws SQLException {
    return query("select cents from orders where id = ?", id);
  }

  private long customerTotal(int id) throws SQLException {
    return query("select sum(cents) from orders where customer = ?", id);
  }

  private long query(String sql, int id) throws SQLException {
    try (var statement = database.prepareStatement(sql)) {
      statement.setInt(1, id);
      try (var rows = statement.executeQuery()) {
        return rows.next() ? rows.getLong(1) : 0;
      }
    }
  }

  private static void sendRequests(String address, long seconds) throws IOException {
    Random random = new Random(1);
    for (Instant end = Instant.now().plusSeconds(seconds); Instant.now().isBefore(end); ) {
      String path =
          random.nextInt(30) == 0
              ? "/customer/" + random.nextInt(CUSTOMERS)
              : "/order/" + random.nextInt(ORDERS);
      try (var answer = URI.create(address + path).toURL().openStream()) {
        answer.readAllBytes();
      }
    }
  }
}
