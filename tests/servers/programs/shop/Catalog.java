package shop;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.Optional;

/** Products and their prices, with the popular ones cached. */
final class Catalog {
  private static final int CACHED_PRODUCTS = 5_000;

  private final ProductRepository products;
  private final EventBus events;
  private final LoadingCache<Integer, Product> cache;

  Catalog(ProductRepository products, EventBus events) {
    this.products = products;
    this.events = events;
    cache = Caffeine.newBuilder()
                .maximumSize(CACHED_PRODUCTS)
                .build(id -> products.find(id).orElse(null));
    events.subscribe(PriceChanged.class, change -> cache.invalidate(change.productId()));
  }

  Optional<Product> find(int id) {
    return Optional.ofNullable(cache.get(id));
  }

  /** Returns false if there is no such product. */
  boolean changePrice(int id, int priceCents) {
    if (!products.setPrice(id, priceCents)) {
      return false;
    }
    events.publish(new PriceChanged(id, priceCents));
    return true;
  }
}
