package shop;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

class Shelf {
  class Label {
    Label(Map.Entry<String, String> entry, byte[]... more) throws IOException {
      new java.io.FileInputStream(entry.getKey()).read();
    }

    Object shelf() {
      return Shelf.this;
    }
  }

  Supplier<String> first(List<String> names, int unused) {
    return () -> names.iterator().next();
  }
}
