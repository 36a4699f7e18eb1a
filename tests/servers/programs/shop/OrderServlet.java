package shop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Takes an order out of stock. */
@SuppressWarnings("serial")
final class OrderServlet extends ShopServlet {
  private final ProductRepository products;

  OrderServlet(ProductRepository products) {
    this.products = products;
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (products.takeFromStock(positive(request, "id"), positive(request, "quantity"))) {
      response.getWriter().println("Ordered");
    } else {
      response.sendError(HttpServletResponse.SC_CONFLICT, "not in stock");
    }
  }
}
