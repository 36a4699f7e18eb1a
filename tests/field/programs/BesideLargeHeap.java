// A modest leak lies beside three million objects that are meant to stay.
//
// Kind: heap
// Holder: BesideLargeHeap.audit
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class BesideLargeHeap {
  static final Map<Integer, String> catalogue = new HashMap<>();
  static final Map<Integer, List<String>> audit = new HashMap<>();

  static {
    for (int i = 0; i < 750_000; i++) catalogue.put(i, "item " + i);
  }

  static void request(int i) {
    audit
        .computeIfAbsent(i, id -> new ArrayList<>()) // @leak
        .add("saw " + catalogue.get(i % 750_000)); // @leak
    if (Traffic.fixed)
      audit.remove(i);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 4000, BesideLargeHeap::request);
  }
}
