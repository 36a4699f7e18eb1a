import java.lang.reflect.Method;

/** Repeats the requests of cases from the field: {@code Field leak|fixed CASE...}. */
public class Field {
  public static void main(String[] args) throws Exception {
    Class.forName("Traffic").getField("fixed").set(null, args[0].equals("fixed"));
    System.setProperty("fixed", String.valueOf(args[0].equals("fixed")));
    for (int i = 1; i < args.length; i++) {
      Method request = Class.forName(args[i]).getDeclaredMethod("request", int.class);
      request.setAccessible(true);
      Scenarios.repeat(args[i], number -> Scenarios.call(() -> request.invoke(null, number)));
    }
    System.exit(0);
  }
}
