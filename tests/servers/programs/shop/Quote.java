package shop;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** An offer to one customer for a basket of products. */
final class Quote {
  private final String reference = UUID.randomUUID().toString();
  private final Instant issued = Instant.now();
  private final List<Line> lines = new ArrayList<>();
  private final String customer;

  Quote(String customer) {
    this.customer = customer;
  }

  synchronized void add(Product product) {
    lines.add(new Line(product));
  }

  synchronized void reprice(PriceChanged change) {
    for (Line line : lines) {
      if (line.productId == change.productId()) {
        line.priceCents = change.priceCents();
      }
    }
  }

  synchronized String render() {
    StringBuilder text = new StringBuilder();
    text.append("Quote ").append(reference).append(" for ").append(customer);
    text.append(", issued ").append(issued).append('\n');
    long totalCents = 0;
    for (Line line : lines) {
      text.append(line.label).append(": ").append(line.priceCents).append('\n');
      totalCents += line.priceCents;
    }
    return text.append("Total: ").append(totalCents).append('\n').toString();
  }

  private static final class Line {
    final int productId;
    final String label;
    int priceCents;

    Line(Product product) {
      productId = product.id();
      label = product.name() + " (" + product.description() + ")";
      priceCents = product.priceCents();
    }
  }
}
