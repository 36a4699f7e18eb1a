package shop;

/** Published once a product's new price is in the database. */
final class PriceChanged {
  private final int productId;
  private final int priceCents;

  PriceChanged(int productId, int priceCents) {
    this.productId = productId;
    this.priceCents = priceCents;
  }

  int productId() {
    return productId;
  }

  int priceCents() {
    return priceCents;
  }
}
