import java.lang.reflect.*;
import java.util.*;
import java.util.regex.Pattern;

/** One line of claims_test.cc: what is said of which calls, or without a call, of a class. */
final class Entry {
  final String origin, call, field;
  final String[] types;
  /** For each effect, a bit for each operand. The receiver's is the lowest. */
  final Map<String, Integer> effects = new TreeMap<>();
  private final Pattern calls, except;

  Entry(String line) {
    String[] columns = line.split("\t", -1);
    origin = columns[0];
    types = columns[1].split(" ");
    call = columns[2];
    calls = compile(call);
    except = compile(columns[3]);
    for (Scanner words = new Scanner(columns[4]); words.hasNext();)
      effects.put(words.next(), Integer.valueOf(words.next()));
    field = columns[5];
  }

  boolean covers(Class<?> owner, String signature) {
    boolean inherits = !signature.startsWith("<") || owner.getName().startsWith("java.util.");
    for (String name : types) {
      Class<?> type = Heap.load(name);
      if (name.contains("*")
              ? owner.getName().matches(name.replace("*", ".*"))
              : type == owner || inherits && type != null && type.isAssignableFrom(owner))
        return calls.matcher(signature).matches() && !except.matcher(signature).matches();
    }
    return false;
  }

  static String signature(Executable method) {
    StringJoiner text = new StringJoiner(", ", "(", ")");
    for (Class<?> type : method.getParameterTypes()) text.add(type.getSimpleName());
    return (method instanceof Method ? method.getName() : "<init>") + text;
  }

  private static Pattern compile(String calls) {
    String text = calls.replaceAll("[()\\[\\]]", "\\\\$0").replaceAll("\\bnew\\b", "<init>");
    text = text.replace("*", "\\w*").replace(", ..", "(, .*)?").replace("..", ".*");
    text = text.replaceAll("\\bObject\\b(?!\\\\\\[)", "([A-Z][^,]*|[^,]*])");
    return Pattern.compile(text.replaceAll("\\b_\\b", "[^,]+"));
  }
}
