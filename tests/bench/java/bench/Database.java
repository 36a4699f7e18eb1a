package bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Fills an indexed table of an H2 database in memory, then aggregates over it. That is spread over
 * {@code parts} rounds, so that rounds can be short without the table being small.
 */
final class Database implements Workloads.Round {
  private static final int GROUPS = 500;

  private final int rows;
  private final int parts;
  private Connection database;
  private int part;

  Database(int rows, int parts) {
    this.rows = rows;
    this.parts = parts;
  }

  @Override
  public long run() throws SQLException {
    if (part == 0)
      create();
    // A step is an insert or, once the table is full, a query.
    int steps = rows + rows / 10;
    int from = steps * part / parts;
    int to = steps * (part + 1) / parts;
    insert(from, Math.min(to, rows));
    long total = aggregate(Math.max(0, from - rows), to - rows);
    part = (part + 1) % parts;
    if (part == 0) {
      database.close();
      database = null;
    }
    return total;
  }

  private void create() throws SQLException {
    database = DriverManager.getConnection("jdbc:h2:mem:bench");
    try (Statement statement = database.createStatement()) {
      statement.execute(
          "create table sale(id int primary key, name varchar(40), grp int, amount decimal(10,2))");
      statement.execute("create index by_group on sale(grp)");
    }
  }

  private void insert(int from, int to) throws SQLException {
    try (PreparedStatement insert = database.prepareStatement("insert into sale values(?,?,?,?)")) {
      for (int id = from; id < to; id++) {
        insert.setInt(1, id);
        insert.setString(2, "n" + id);
        insert.setInt(3, id % GROUPS);
        insert.setInt(4, id % 977);
        insert.execute();
      }
    }
  }

  private long aggregate(int from, int to) throws SQLException {
    long total = 0;
    try (PreparedStatement query = database.prepareStatement(
             "select count(*), sum(amount), max(name) from sale where grp=?")) {
      for (int i = from; i < to; i++) {
        query.setInt(1, i % GROUPS);
        try (ResultSet result = query.executeQuery()) {
          result.next();
          total += result.getLong(1) + result.getLong(2);
        }
      }
    }
    return total;
  }
}
