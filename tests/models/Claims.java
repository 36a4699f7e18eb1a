import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Runs the claims in a file. Prints a line for each that is false or names nothing, and counts. */
public final class Claims {
  /** These end the JVM, could reach beyond loopback, or never return. */
  private static final String NEVER = ".*(\\.(exit|halt|exec|connect|wait|transfer)\\("
      + "| java\\.net\\.\\w+\\(|IOUtils\\.copy\\(.*,int\\)).*";

  private static final List<Entry> entries = new ArrayList<>();
  private static final Set<Entry> matched = new HashSet<>();
  private static final Set<String> run = new HashSet<>(), shown = new HashSet<>();
  private static final Map<String, Set<String>> unseen = new TreeMap<>(), refuted = new TreeMap<>();

  public static void main(String[] args) throws Exception {
    Heap.openModules();
    Samples.fillPool();
    for (String line : Files.readAllLines(Paths.get(args[0]))) entries.add(new Entry(line));
    Set<Class<?>> classes = new TreeSet<>(Comparator.comparing(Class::getName));
    for (Class<?> type : Samples.POOL.values()) addWithParents(type, classes);
    for (Entry entry : entries) {
      for (String name : entry.types) {
        addWithParents(Heap.load(name), classes);
        if (Heap.load(name) == null && !name.contains("*"))
          System.out.println("no class: " + name);
      }
      if (entry.call.isEmpty())
        tryKind(entry);
      if (!entry.field.isEmpty() && Heap.field(entry.field) == null)
        System.out.println("no field: " + entry.field);
    }
    for (Class<?> type : classes) {
      Set<Executable> methods = new TreeSet<>(Comparator.comparing(Executable::toString));
      Collections.addAll(methods, type.getMethods());
      Collections.addAll(methods, type.getDeclaredMethods());
      Collections.addAll(methods, type.getDeclaredConstructors());
      methods.removeIf(m -> (m.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0);
      for (Executable method : methods) tryMethod(type, method);
    }
    report();
  }

  private static void addWithParents(Class<?> type, Set<Class<?>> classes) {
    if (type == null || !classes.add(type))
      return;
    addWithParents(type.getSuperclass(), classes);
    for (Class<?> parent : type.getInterfaces()) addWithParents(parent, classes);
  }

  private static void tryKind(Entry entry) throws Exception {
    String kind = entry.effects.keySet().iterator().next();
    for (Callable<?> maker : Samples.instancesOf(Heap.load(entry.types[0]))) {
      if (Effects.UNOBSERVED.contains(kind))
        return;
      Object sample = maker.call();
      note(label(entry, kind), "", sample.getClass(), Effects.observeKind(kind, sample));
    }
  }

  private static void tryMethod(Class<?> owner, Executable method) throws Exception {
    String signature = Entry.signature(method);
    List<Entry> model = new ArrayList<>(entries);
    model.removeIf(entry -> entry.call.isEmpty() || !entry.covers(owner, signature));
    matched.addAll(model);
    if (method.toString().matches(NEVER))
      return;
    for (Callable<?> receiver : Samples.receivers(owner, method)) {
      Call call = new Call(method, model, receiver);
      if (Collection.class.isAssignableFrom(owner) || Map.class.isAssignableFrom(owner)
          || owner == StringBuilder.class || owner == StringBuffer.class)
        tryEffect("unsaid change", "unsaid", 0, owner, call);
      for (Entry entry : model) {
        for (String effect : entry.effects.keySet()) {
          for (int i = 0; i <= Call.WHOLE && !Effects.UNOBSERVED.contains(effect); i++) {
            if ((entry.effects.get(effect) >> i & 1) != 0)
              tryEffect(label(entry, effect), effect, i, owner, call);
          }
        }
      }
    }
  }

  /** Tries some choices of arguments, and many more while none has shown the effect. */
  private static void tryEffect(String claim, String effect, int i, Class<?> owner, Call call)
      throws Exception {
    if (!call.hasOperand(i))
      return;
    String detail =
        (i == Call.WHOLE ? "" : " operand " + i) + " in " + Entry.signature(call.method);
    for (int n = 0; n < Math.min(call.choices, shown.contains(claim + detail) ? 48 : 1600); n++) {
      call.prepare(n);
      Effects.Verdict verdict = Effects.observe(effect, call, i);
      call.dispose();
      note(claim, detail, owner, verdict);
      if (verdict == Effects.Verdict.REFUTED)
        return;
    }
  }

  private static void note(String claim, String detail, Class<?> owner, Effects.Verdict verdict) {
    if (verdict == Effects.Verdict.NONE)
      return;
    run.add(claim);
    if (verdict == Effects.Verdict.SHOWN)
      shown.add(claim + detail);
    else
      (verdict == Effects.Verdict.UNSEEN ? unseen : refuted)
          .computeIfAbsent(claim + detail, key -> new TreeSet<>())
          .add(owner.getName());
  }

  private static String label(Entry entry, String effect) {
    return entry.origin + " " + (entry.call.isEmpty() ? entry.types[0] : entry.call) + " " + effect;
  }

  private static void report() {
    unseen.keySet().removeAll(shown);
    unseen.forEach(refuted::putIfAbsent);
    refuted.forEach((claim, owners) -> System.out.println("false: " + claim + " of " + owners));
    int[] counts = new int[4];
    for (Entry entry : entries) {
      if (!entry.call.isEmpty() && !matched.contains(entry))
        System.out.println("no method: " + entry.origin + " " + entry.call);
      for (String effect : entry.effects.keySet()) {
        boolean ran = run.contains(label(entry, effect));
        counts[(entry.call.isEmpty() ? 2 : 0) + (ran ? 0 : 1)]++;
        if (!ran && !Effects.UNOBSERVED.contains(effect))
          System.out.println("not run: " + label(entry, effect));
      }
    }
    System.out.printf("claims: of methods %d run and %d only by name, of classes %d and %d%n",
        counts[0], counts[1], counts[2], counts[3]);
    System.out.println("not observable: " + String.join(" ", Effects.UNOBSERVED));
  }
}
