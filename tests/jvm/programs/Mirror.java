import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Prints what a program can see of itself, which the agent must not change. */
@SuppressWarnings("serial")
public final class Mirror implements Serializable {
  static String text;
  static Object sink;
  List<Object> items;

  Mirror() {}

  Mirror(String complaint) {
    throw new IllegalArgumentException(complaint);
  }

  static int[] nothing() {
    return null;
  }

  static Object locked(Object lock, int i) {
    synchronized (lock) {
      return i % 2 == 0 ? new int[i & 7] : Integer.valueOf(i);
    }
  }

  static void hashes() {
    List<Object> list = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      sink = locked(list, i);
      sink = list.iterator();
      sink = new long[2][2].clone();
      sink = "n" + i;
      if (i % 1000 == 0)
        System.out.println(new Object().hashCode());
    }
  }

  static void show(Runnable failing) {
    try {
      failing.run();
    } catch (RuntimeException e) {
      e.printStackTrace(System.out);
    }
  }

  static void failures(String[] none, int one) {
    show(() -> text.substring(one, one + 1));
    show(() -> new Mirror().items.iterator());
    show(() -> nothing().clone());
    show(() -> none.clone());
    show(() -> (new String[2])[one].trim());
    show(() -> Arrays.copyOf(new String[2], 2)[one].concat("x"));
    show(() -> sink = new int[one][-one]);
    show(() -> "abc".substring(5));
    Function<String, Mirror> maker = Mirror::new;
    show(() -> maker.apply("from a reference"));
  }

  /** A probe copies this call's argument to a local. */
  static void droppedArgument() {
    String suffix = new String("x");
    WeakReference<String> reference = new WeakReference<>(suffix);
    sink = "a".concat(suffix);
    suffix = null;
    System.gc();
    System.out.println(reference.get());
  }

  static void serialization() throws Exception {
    System.out.println(ObjectStreamClass.lookup(Mirror.class).getSerialVersionUID());
    System.out.println(
        Mirror.class.getDeclaredMethods().length + " " + Mirror.class.getDeclaredFields().length);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject((Supplier<Object> & Serializable) Mirror::new);
    }
    Object maker =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    System.out.println(
        ((Supplier<?>) maker).get().getClass() + " " + Arrays.hashCode(bytes.toByteArray()));
  }

  public static void main(String[] args) throws Exception {
    hashes();
    failures(null, 1);
    serialization();
    droppedArgument();
    System.out.println(Thread.activeCount() + " " + new Thread().getName());
  }
}
