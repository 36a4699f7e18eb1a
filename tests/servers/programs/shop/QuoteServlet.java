package shop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Prices a basket. A live quote follows changes of price. */
@SuppressWarnings("serial")
final class QuoteServlet extends ShopServlet {
  private final Catalog catalog;
  private final EventBus events;
  private final boolean liveQuotes;

  QuoteServlet(Catalog catalog, EventBus events, boolean liveQuotes) {
    this.catalog = catalog;
    this.events = events;
    this.liveQuotes = liveQuotes;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Quote quote = new Quote(text(request, "customer"));
    if (liveQuotes) {
      events.subscribe(PriceChanged.class, quote::reprice); // @leak
    }
    for (String id : text(request, "products").split(",")) {
      quote.add(catalog.find(Integer.parseInt(id))
                    .orElseThrow(() -> new IllegalArgumentException("no product " + id)));
    }
    response.getWriter().write(quote.render());
  }
}
