import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.BaseStream;

/** What each key of docs/models.md means, as something to see in a call. */
final class Effects {
  /** One REFUTED call refutes a claim. UNSEEN ones do if no call of that signature is SHOWN. */
  enum Verdict { SHOWN, UNSEEN, REFUTED, NONE }

  /** The effects, and then the kinds of class, that are only checked by name. */
  static final List<String> UNOBSERVED =
      Arrays.asList(("converts tells_time classifies opens handles waits asserts denies exits "
          + "jdk collection container inert value plain identity codec logger handler")
                        .split(" "));

  /** It only ends the wait for what will never happen. */
  private static final long PATIENCE_NANOS = Long.getLong("patience.ms", 20_000) * 1_000_000;

  static Verdict observe(String effect, Call call, int i) throws Exception {
    Object holder = call.holder(), it = i == Call.WHOLE ? null : i == 0 ? holder : call.operands[i];
    boolean stream = it instanceof BaseStream;
    boolean primitive =
        it != holder && it != null && call.method.getParameterTypes()[i - 1].isPrimitive();
    List<Object> before = Heap.entries(stream ? null : it);
    int held = effect.equals("stores") || effect.equals("keys") ? Heap.size(holder) : 0,
        holds = Resources.holds(it);
    Spy spy = Arrays.asList("calls", "runs", "repeats").contains(effect) ? Spy.in(it) : null;
    if (effect.equals("reads") && (primitive || i > 0 && Heap.reaches(holder, it)))
      return Verdict.NONE;

    Object result = call.invoke();
    if (effect.equals("rejects"))
      return may(call.thrown != null);
    if (effect.equals("cannot_fail")) {
      Throwable whileOpen = call.thrown;
      call.dispose();
      call.invoke();
      return must(!isChecked(whileOpen) && !isChecked(call.thrown));
    }
    if (call.thrown != null)
      return Verdict.NONE;
    List<Object> after = Heap.entries(stream ? null : it);
    int growth = after.size() - before.size();
    boolean lost = Heap.lacks(after, before), changed = growth != 0 || lost;

    switch (effect) {
      case "unsaid": // The claim that a model makes by leaving a key out.
        if (growth != 0)
          return must(call.says(0, growth > 0 ? "adds" : "removes"));
        return must(!lost || call.says(0, "adds", "removes", "replaces"));
      case "reads":
        if (changed && Heap.hasEntries(it, i == 0) || Resources.closed(it) == Boolean.TRUE)
          return Verdict.REFUTED;
        if (call.says(i, "stores", "views", "mirrors", "wraps", "lists", "returns", "defaults"))
          return Verdict.SHOWN;
        boolean boxed =
            call.method instanceof Method && ((Method) call.method).getReturnType().isPrimitive();
        return must((boxed || !Heap.reaches(result, it)) && (i == 0 || !Heap.reaches(holder, it)));
      case "stores":
        if (primitive)
          return Verdict.NONE;
        boolean kept = Heap.reaches(call.operandThat("writes", holder), it);
        return Heap.size(holder) > held ? must(kept) : may(kept);
      case "writes":
        return may(changed || !before.equals(after));
      case "adds":
        return may(growth > 0);
      case "removes":
        return may(growth < 0 || lost && !Heap.hasEntries(it, true));
      case "replaces":
        return may(growth == 0 && lost);
      case "clears":
        return must(after.isEmpty());
      case "measures":
        return must(result instanceof Number && ((Number) result).intValue() == Heap.size(it));
      case "fetches":
        if (result == null || before.isEmpty() || result == call.operandThat("defaults", null))
          return Verdict.NONE;
        before.addAll(after);
        Object entry = result instanceof Map.Entry ? ((Map.Entry<?, ?>) result).getKey() : result;
        return must(!Heap.lacks(before, Collections.singletonList(entry)));
      case "keys":
        return Heap.size(holder) < held && call.says(0, "adds") ? Verdict.NONE : keys(call, i);
      case "bounds":
        for (int n = 0; n < 20; n++)
          Resources.fails(() -> Samples.put(result, Heap.size(result) + 100));
        return must(Heap.size(result) <= (Integer) it);
      case "returns":
        return must(result == it);
      case "defaults":
        if (result == it || i < 2)
          return may(result == it);
        call.operands[1] = null;
        return may(primitive ? it.equals(result) : call.invoke() == it);
      case "views": // A view of a set may lead only to the map behind it.
        Set<Object> reached = Heap.reachable(result, true);
        return may(reached.contains(it)
            || it instanceof Set
                && Heap.reachable(it, true).stream().anyMatch(
                    part -> part instanceof Map && reached.contains(part)));
      case "mirrors":
        if (call.says(i, "reads"))
          Resources.fails(() -> Heap.keys(result).removeIf(any -> true));
        if (Heap.size(result) != Heap.size(it) || Heap.entries(it).size() != before.size())
          return Verdict.REFUTED;
        Resources.fails(
            () -> before.isEmpty() ? Samples.put(it, 1) : Heap.keys(it).removeIf(any -> true));
        return must(Heap.size(result) == Heap.size(it));
      case "copies": // A stream's entries may have been mapped, and no sample stream is empty.
        List<Object> copy = Heap.entries(call.operandThat("adds", result));
        return must(stream ? !copy.isEmpty() : copy.containsAll(before));
      case "lists":
        return must(Heap.entries(result).contains(Heap.canonical(it)));
      case "derives": // From the same operands, or if the call uses them up, from equal ones.
        Object value = Heap.value(result);
        if (Objects.equals(value, Heap.value(call.invoke())))
          return Verdict.SHOWN;
        call.prepare(call.choice);
        return must(Objects.equals(value, Heap.value(call.invoke())));
      case "makes":
        return must(result != call.invoke());
      case "varies":
        return must(eventually(() -> !result.equals(call.invoke())));
      case "wraps":
      case "closes":
        if (effect.equals("wraps") && result == null || Resources.closed(it) == null)
          return Verdict.NONE;
        if (effect.equals("wraps"))
          Resources.dispose(result);
        return must(Resources.closed(it));
      case "locks":
        return must(Resources.holds(it) == holds + 1);
      case "unlocks":
        return must(Resources.holds(it) == holds - 1);
      case "calls":
        return spy == null ? Verdict.NONE : may(spy.caller == Thread.currentThread());
      case "runs":
      case "repeats":
        if (spy == null)
          return Verdict.NONE;
        Samples.release();
        return must(eventually(() -> spy.calls.get() >= (effect.equals("runs") ? 1 : 3))
            && spy.caller != Thread.currentThread());
      default:
        throw new IllegalArgumentException("neither observed nor listed: " + effect);
    }
  }

  /** An equal key adds nothing more. Or it finds an entry, since no argument is itself one. */
  private static Verdict keys(Call call, int i) throws Exception {
    Object key = call.operands[i];
    if (!call.says(0, "adds")) {
      Object found = call.result;
      return may(Boolean.TRUE.equals(found)
          || found != null && !Boolean.FALSE.equals(found) && !(found instanceof Number)
              && found != call.operandThat("defaults", null));
    }
    int size = Heap.size(call.holder());
    if (key instanceof Samples.Item)
      call.operands[i] = new Samples.Item(((Samples.Item) key).id);
    if (key instanceof String)
      call.operands[i] = new String((String) key);
    call.invoke();
    return must(Heap.size(call.holder()) <= size);
  }

  static Verdict observeKind(String kind, Object sample) throws Exception {
    Collection<?> keys = Heap.keys(sample);
    switch (kind) {
      case "concurrent":
        Iterator<?> iterator = keys.iterator();
        keys.remove(iterator.next());
        return must(!Resources.fails(() -> iterator.hasNext() ? iterator.next() : null));
      case "unhashed":
        Samples.Item key = new Samples.Item(20);
        keys.contains(key);
        return must(!key.hashed);
      case "weak":
        Set<Object> strong = Heap.reachable(sample, false);
        return must(keys.stream().noneMatch(strong::contains));
      default:
        throw new IllegalArgumentException("neither observed nor listed: " + kind);
    }
  }

  private static boolean isChecked(Throwable thrown) {
    return thrown instanceof Exception && !(thrown instanceof RuntimeException);
  }

  private static boolean eventually(Callable<Boolean> condition) throws Exception {
    for (long start = System.nanoTime(); !condition.call(); Thread.sleep(1)) {
      if (System.nanoTime() - start > PATIENCE_NANOS)
        return false;
    }
    return true;
  }

  private static Verdict must(boolean seen) {
    return seen ? Verdict.SHOWN : Verdict.REFUTED;
  }

  private static Verdict may(boolean seen) {
    return seen ? Verdict.SHOWN : Verdict.UNSEEN;
  }
}
