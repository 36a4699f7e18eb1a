import com.codahale.metrics.*;
import java.lang.reflect.*;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A function of any interface that notes its calls. It answers true or an item, or else nothing.
 */
final class Spy implements InvocationHandler {
  final AtomicInteger calls = new AtomicInteger();
  volatile Thread caller;
  private boolean answers;

  static <T> T of(Class<T> type, boolean answers) {
    Spy spy = new Spy();
    spy.answers = answers;
    return type.cast(
        Proxy.newProxyInstance(Spy.class.getClassLoader(), new Class<?>[] {type}, spy));
  }

  /** Null if the object leads to none. */
  static Spy in(Object it) throws Exception {
    return (Spy) Heap.reachable(it, true)
        .stream()
        .filter(Spy.class ::isInstance)
        .findAny()
        .orElse(null);
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
    if (method.getDeclaringClass() == Object.class)
      return method.invoke(this, arguments);
    caller = Thread.currentThread();
    calls.incrementAndGet();
    Class<?> type = method.getReturnType();
    if (type == boolean.class)
      return answers;
    if (type.isPrimitive() && type != void.class)
      return Array.get(Array.newInstance(type, 1), 0);
    if (type == Metric.class)
      return new Counter();
    return answers ? new Samples.Item(99) : null;
  }
}
