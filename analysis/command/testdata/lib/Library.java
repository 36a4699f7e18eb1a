package lib;

public class Library {
  public static void call(Part part) {}

  public static class Part {
    public void use(Object value) {}

    public void use(Object value, String text) {}

    public int size() {
      return 0;
    }
  }
}
