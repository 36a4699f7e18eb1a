import java.util.ArrayList;
import java.util.function.Supplier;

/** Uses each probe that remembers something about a class. Other loaders define it again. */
public final class Plugin extends ArrayList<Object> implements Runnable {
  private static final long serialVersionUID = 1;
  static Object sink;

  @Override
  public void run() {
    for (int i = 0; i < 30; i++) {
      sink = new Plugin[1];
      sink = super.clone();
      sink = ((Iterable<Object>) this).iterator();
      Supplier<Object> maker = Plugin::new;
      sink = maker.get();
    }
  }
}
