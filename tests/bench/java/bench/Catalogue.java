package bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A servlet that searches a shop's products, prices the cheapest and answers in JSON. */
final class Catalogue extends HttpServlet {
  static final String[] COLOURS = {"red", "green", "blue", "black", "white", "grey", "brown"};

  private static final long serialVersionUID = 1;
  private static final int PAGE = 20;
  private static final BigDecimal TAX = new BigDecimal("1.19");
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final List<Product> PRODUCTS = new ArrayList<>();

  private static final class Product {
    final int id;
    final String name;
    final BigDecimal price;

    Product(int id) {
      this.id = id;
      name = COLOURS[id % COLOURS.length] + " chair " + id;
      price = BigDecimal.valueOf(500 + id * 7919 % 20_000, 2);
    }
  }

  static {
    for (int id = 0; id < 500; id++) PRODUCTS.add(new Product(id));
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String word = request.getParameter("q");
    BigDecimal quantity = new BigDecimal(request.getParameter("quantity"));
    ObjectNode page = MAPPER.createObjectNode().put("query", word);
    ArrayNode offers = page.putArray("offers");
    PRODUCTS.stream()
        .filter(product -> product.name.contains(word))
        .sorted(Comparator.comparing(product -> product.price))
        .limit(PAGE)
        .forEachOrdered(product -> describe(product, quantity, offers.addObject()));
    byte[] body = MAPPER.writeValueAsBytes(page);
    response.setContentType("application/json");
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }

  private static void describe(Product product, BigDecimal quantity, ObjectNode offer) {
    BigDecimal total = product.price.multiply(quantity).multiply(TAX);
    offer.put("name", product.name);
    offer.put("link", "/products/" + product.id);
    offer.put("total", total.setScale(2, RoundingMode.HALF_EVEN));
  }
}
