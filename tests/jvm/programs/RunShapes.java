/** Calls {@code run} of each named class with 0 to 9, and prints the classes of the results. */
public final class RunShapes {
  public static void main(String[] args) throws ReflectiveOperationException {
    for (String name : args) {
      try {
        for (int i = 0; i < 10; i++) {
          Object result = Class.forName(name).getMethod("run", int.class).invoke(null, i);
          System.out.println(name + " " + (result == null ? null : result.getClass()));
        }
      } catch (UnsupportedClassVersionError e) {
        System.out.println(name + " is too new");
      }
    }
  }
}
