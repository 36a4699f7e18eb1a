import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;

/** A method with all that is said of it, and the operands and outcome of its latest call. */
final class Call {
  /** Stands in for an operand where an effect has none. */
  static final int WHOLE = 15;

  final Executable method;
  long choices = 1;
  int choice;
  Object[] operands;
  Object result;
  Throwable thrown;
  private final List<List<Callable<?>>> makers = new ArrayList<>();
  private final Map<String, Integer> effects = new HashMap<>();
  private String field = "";

  Call(Executable method, List<Entry> model, Callable<?> receiver) {
    this.method = method;
    method.setAccessible(true);
    makers.add(Collections.singletonList(receiver));
    for (Class<?> type : method.getParameterTypes()) makers.add(Samples.arguments(type));
    for (List<Callable<?>> each : makers) choices *= each.size();
    for (Entry entry : model) {
      entry.effects.forEach((effect, bits) -> effects.merge(effect, bits, (a, b) -> a | b));
      if (!entry.field.isEmpty())
        field = entry.field;
    }
  }

  boolean hasOperand(int i) {
    if (i > 0)
      return i == WHOLE || i < makers.size();
    return !field.isEmpty()
        || method instanceof Method && !Modifier.isStatic(method.getModifiers());
  }

  boolean says(int operand, String... any) {
    for (String effect : any) {
      if ((effects.getOrDefault(effect, 0) >> operand & 1) != 0)
        return true;
    }
    return false;
  }

  /** The first operand that the method is said to do this to. */
  Object operandThat(String effect, Object otherwise) {
    int i = Integer.numberOfTrailingZeros(effects.getOrDefault(effect, 0));
    return i < operands.length ? operands[i] : otherwise;
  }

  /** The receiver, together with the structure inside the JDK that the model names. */
  Object holder() throws Exception {
    if (field.isEmpty())
      return operands[0];
    return new AtomicReference<>(new Object[] {operands[0], Heap.store(field)});
  }

  /** Makes new operands. A large prime spreads the first choices over all the parameters. */
  void prepare(int choice) throws Exception {
    this.choice = choice;
    Samples.reset();
    operands = new Object[makers.size()];
    long rest = choice * 2147483647L % choices;
    for (int i = 0; i < operands.length; rest /= makers.get(i++).size())
      operands[i] = makers.get(i).get((int) (rest % makers.get(i).size())).call();
    if (!says(0, "adds", "removes"))
      Samples.release();
  }

  Object invoke() throws Exception {
    Object[] arguments = Arrays.copyOfRange(operands, 1, operands.length);
    result = thrown = null;
    try {
      result = method instanceof Method ? ((Method) method).invoke(operands[0], arguments)
                                        : ((Constructor<?>) method).newInstance(arguments);
    } catch (InvocationTargetException e) {
      thrown = e.getCause();
    }
    return result;
  }

  void dispose() {
    Samples.release();
    Resources.dispose(result);
    for (Object operand : operands) Resources.dispose(operand);
  }
}
