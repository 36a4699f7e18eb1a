package shop;

/** What the catalog says about one product. */
final class Product {
  private final int id;
  private final String name;
  private final String description;
  private final int priceCents;

  Product(int id, String name, String description, int priceCents) {
    this.id = id;
    this.name = name;
    this.description = description;
    this.priceCents = priceCents;
  }

  int id() {
    return id;
  }

  String name() {
    return name;
  }

  String description() {
    return description;
  }

  int priceCents() {
    return priceCents;
  }
}
