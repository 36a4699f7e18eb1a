import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

public class Wrapped {
  public static class Checked<T> extends ArrayList<T> {
    private static final long serialVersionUID = 1L;

    public Checked() {}

    public static <T> List<T> wrap(List<T> list) {
      Checked<T> copy = new Checked<>();
      copy.addAll(new ArrayList<>(list));
      return copy;
    }
  }

  public static void main(String[] args) {
    List<String> made = args.length > 0 ? null : new ArrayList<>();
    System.out.println(made.getClass().getName());
    System.out.println(new ArrayList<String>(4).getClass().getName());
    System.out.println(Collections.singletonList("a").getClass().getName());
  }
}
