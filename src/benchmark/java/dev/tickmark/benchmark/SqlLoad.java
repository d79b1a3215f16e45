package dev.tickmark.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;

/** Moves money between accounts in H2, and prints how many transfers each second saw. */
final class SqlLoad {
  private static final int ACCOUNTS = 10_000;

  private SqlLoad() {}

  /** Takes the number of seconds. With 0, it is a trivial program that never reaches H2. */
  public static void main(String[] arguments) throws SQLException {
    int seconds = Integer.parseInt(arguments[0]);
    if (seconds > 0) {
      try (Connection database = DriverManager.getConnection("jdbc:h2:mem:")) {
        run(database, seconds);
      }
    }
  }

  private static void run(Connection database, int seconds) throws SQLException {
    try (Statement create = database.createStatement()) {
      create.execute(
          "create table account(id int primary key, balance bigint)"
              + " as select x - 1, 0 from system_range(1, "
              + ACCOUNTS
              + ")");
    }
    database.setAutoCommit(false);
    var add = database.prepareStatement("update account set balance = balance + ? where id = ?");
    var sum =
        database.prepareStatement(
            "select sum(balance) from account where id between ?1 and ?1 + 9");
    var random = new SplittableRandom(1);
    long start = System.nanoTime();
    for (long second = 1; second <= seconds; second++) {
      int transfers = 0;
      for (; System.nanoTime() - start < second * 1_000_000_000; transfers++) {
        transfer(add, sum, random.nextInt(ACCOUNTS), random.nextInt(ACCOUNTS));
        database.commit();
      }
      System.out.println(transfers);
    }
  }

  private static void transfer(PreparedStatement add, PreparedStatement sum, int from, int to)
      throws SQLException {
    sum.setInt(1, from);
    try (ResultSet nearby = sum.executeQuery()) {
      nearby.next();
      long amount = 1 + Math.abs(nearby.getLong(1)) % 100;
      add(add, from, -amount);
      add(add, to, amount);
    }
  }

  private static void add(PreparedStatement add, int account, long amount) throws SQLException {
    add.setLong(1, amount);
    add.setInt(2, account);
    add.executeUpdate();
  }
}
