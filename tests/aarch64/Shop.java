import java.io.FileInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Leaks on the heap and off it, for half a minute. */
public final class Shop {
  static final Map<Integer, byte[]> CARTS = new HashMap<>();
  static final List<InputStream> RECEIPTS = new ArrayList<>();
  static volatile Object sink;

  static void addCart(int number) {
    CARTS.put(number, new byte[1000]); // leaks
  }

  static void openReceipt() throws Exception {
    RECEIPTS.add(new FileInputStream("/dev/null")); // leaks
  }

  public static void main(String[] args) throws Exception {
    long end = System.nanoTime() + 30_000_000_000L;
    for (int request = 0; System.nanoTime() < end; request++) {
      addCart(request);
      if (request % 20 == 0)
        openReceipt();
      for (int i = 0; i < 100; i++) sink = new byte[500];
      Thread.sleep(2);
    }
    System.out.println(System.getProperty("os.arch"));
  }
}
