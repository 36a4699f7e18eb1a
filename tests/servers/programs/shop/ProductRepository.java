package shop;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;

/** The table of products. */
final class ProductRepository {
  private final DataSource database;

  ProductRepository(DataSource database) {
    this.database = database;
  }

  /** Creates the table, with products numbered from 1 to {@code count}. */
  void createSampleData(int count) throws SQLException {
    try (Connection connection = database.getConnection();
         Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE product (id INT PRIMARY KEY, name VARCHAR(80),"
          + " description VARCHAR(400), price_cents INT, stock INT CHECK stock >= 0)");
      statement.execute("INSERT INTO product SELECT x, 'Product ' || x,"
          + " 'Model ' || x || ' is made of oak, and ships within ' || (2 + MOD(x, 9)) || ' days.',"
          + " 500 + MOD(x * 37, 20000), 50000 + MOD(x * 7919, 50000)"
          + " FROM SYSTEM_RANGE(1, " + count + ")");
    }
  }

  Optional<Product> find(int id) {
    String sql = "SELECT name, description, price_cents FROM product WHERE id = ?";
    try (Connection connection = database.getConnection();
         PreparedStatement query = connection.prepareStatement(sql)) {
      query.setInt(1, id);
      try (ResultSet row = query.executeQuery()) {
        if (!row.next()) {
          return Optional.empty();
        }
        return Optional.of(new Product(id, row.getString(1), row.getString(2), row.getInt(3)));
      }
    } catch (SQLException e) {
      throw new IllegalStateException("cannot read product " + id, e);
    }
  }

  /** Returns false if there is no such product. */
  boolean setPrice(int id, int priceCents) {
    return update("UPDATE product SET price_cents = ? WHERE id = ?", priceCents, id);
  }

  /** Returns false if fewer than {@code quantity} are in stock. */
  boolean takeFromStock(int id, int quantity) {
    return update(
        "UPDATE product SET stock = stock - ? WHERE id = ? AND stock >= ?", quantity, id, quantity);
  }

  private boolean update(String sql, int... parameters) {
    try (Connection connection = database.getConnection();
         PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setInt(i + 1, parameters[i]);
      }
      return statement.executeUpdate() > 0;
    } catch (SQLException e) {
      throw new IllegalStateException("cannot run " + sql, e);
    }
  }
}
