package shop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;

/** Shows a product, or changes its price. */
@SuppressWarnings("serial")
final class ProductServlet extends ShopServlet {
  private final Catalog catalog;

  ProductServlet(Catalog catalog) {
    this.catalog = catalog;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Optional<Product> found = catalog.find(positive(request, "id"));
    if (found.isEmpty()) {
      response.sendError(HttpServletResponse.SC_NOT_FOUND);
      return;
    }
    Product product = found.get();
    response.getWriter().printf(
        "%s: %d\n%s\n", product.name(), product.priceCents(), product.description());
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (catalog.changePrice(positive(request, "id"), positive(request, "cents"))) {
      response.getWriter().println("Price changed");
    } else {
      response.sendError(HttpServletResponse.SC_NOT_FOUND);
    }
  }
}
