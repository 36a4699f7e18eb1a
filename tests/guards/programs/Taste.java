import java.nio.charset.StandardCharsets;
import java.util.*;

public class Taste {
  static String text = System.getProperty("text", "1");
  static Map<String, String> map = new HashMap<>(Collections.singletonMap("1", "one"));
  static List<String> list = Collections.synchronizedList(Arrays.asList(text));

  public static void wrong() {
    Integer.parseInt(text); // both: number-format
    text.getBytes(); // both: default-charset
    text.toLowerCase(); // both: default-locale
    map.get(text).length(); // static: map-get
    list.get(0); // static: unchecked-index
    list.iterator(); // run: synchronized-iteration
  }

  public static void right() {
    try {
      Integer.parseInt(text);
    } catch (NumberFormatException e) {
      return;
    }
    text.getBytes(StandardCharsets.UTF_8);
    text.toLowerCase(Locale.ROOT);
    String value = map.get(text);
    if (value != null)
      value.length();
    if (!list.isEmpty())
      list.get(0);
  }
}
