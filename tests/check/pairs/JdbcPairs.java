import java.sql.*;
import java.util.*;
import java.util.function.*;
import javax.sql.DataSource;

/** Connections, statements and result sets. */
public class JdbcPairs {
  static int badOnlyStatementClosed(DataSource source, String sql) throws SQLException {
    Connection connection = source.getConnection(); // static: unclosed-jdbc
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  static int okOnlyStatementClosed(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  static void badPreparedInLoop(Connection connection, List<String> updates) throws SQLException {
    PreparedStatement statement = null;
    try {
      for (String sql : updates) {
        statement = connection.prepareStatement(sql); // static: unclosed-jdbc
        statement.executeUpdate();
      }
    } finally {
      OwnershipPairs.closeQuietly(statement);
    }
  }

  static void okPreparedInLoop(Connection connection, List<String> updates) throws SQLException {
    for (String sql : updates) {
      PreparedStatement statement = null;
      try {
        statement = connection.prepareStatement(sql);
        statement.executeUpdate();
      } finally {
        OwnershipPairs.closeQuietly(statement);
      }
    }
  }

  static void badCommitInFinally(DataSource source, Consumer<String> log) throws SQLException {
    Connection connection = source.getConnection(); // static: unclosed-jdbc
    try {
      log.accept(connection.getSchema());
    } finally {
      connection.commit();
      connection.close();
    }
  }

  static void okCommitInFinally(DataSource source, Consumer<String> log) throws SQLException {
    Connection connection = source.getConnection();
    try {
      log.accept(connection.getSchema());
    } finally {
      try {
        connection.commit();
      } finally {
        connection.close();
      }
    }
  }

  static final class BadRepository implements AutoCloseable {
    private final Connection connection;

    BadRepository(DataSource source) throws SQLException {
      connection = source.getConnection(); // static: unclosed-jdbc
    }

    @Override
    public void close() throws SQLException {
      connection.rollback();
    }
  }

  // The connection is its caller's.
  static final class OkRepository implements AutoCloseable {
    private final Connection connection;

    OkRepository(Connection connection) {
      this.connection = connection;
    }

    @Override
    public void close() throws SQLException {
      connection.rollback();
    }
  }
}
