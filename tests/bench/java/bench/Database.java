package bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Fills an indexed table of an H2 database in memory, then aggregates over it. */
final class Database implements Workloads.Round {
  private static final int GROUPS = 500;

  private final int rows;

  Database(int rows) {
    this.rows = rows;
  }

  @Override
  public long run() throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:bench");
         Statement statement = database.createStatement()) {
      statement.execute(
          "create table sale(id int primary key, name varchar(40), grp int, amount decimal(10,2))");
      statement.execute("create index by_group on sale(grp)");
      insert(database);
      return aggregate(database);
    }
  }

  private void insert(Connection database) throws SQLException {
    try (PreparedStatement insert = database.prepareStatement("insert into sale values(?,?,?,?)")) {
      for (int id = 0; id < rows; id++) {
        insert.setInt(1, id);
        insert.setString(2, "n" + id);
        insert.setInt(3, id % GROUPS);
        insert.setInt(4, id % 977);
        insert.execute();
      }
    }
  }

  private long aggregate(Connection database) throws SQLException {
    long total = 0;
    try (PreparedStatement query = database.prepareStatement(
             "select count(*), sum(amount), max(name) from sale where grp=?")) {
      for (int i = 0; i < rows / 10; i++) {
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
