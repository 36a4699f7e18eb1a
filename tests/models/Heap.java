import java.io.*;
import java.lang.ref.Reference;
import java.lang.reflect.*;
import java.util.*;
import java.util.stream.BaseStream;

/** What objects hold and lead to. */
final class Heap {
  private static final Map<String, Optional<Class<?>>> classes = new HashMap<>();
  private static final Map<Class<?>, List<Field>> references = new HashMap<>();

  /** With java.lang open, this saves an --add-opens for each package that an object may be from. */
  static void openModules() throws Exception {
    if (load("java.lang.Module") == null)
      return;
    Method open =
        load("java.lang.Module").getDeclaredMethod("implAddOpensToAllUnnamed", String.class);
    open.setAccessible(true);
    for (Object module :
        (Set<?>) get(load("java.lang.ModuleLayer").getMethod("boot").invoke(null), "modules")) {
      for (Object name : (Set<?>) get(module, "getPackages")) open.invoke(module, name);
    }
  }

  static Object get(Object receiver, String getter) throws Exception {
    return receiver.getClass().getMethod(getter).invoke(receiver);
  }

  /** Null if this JVM has no such class. */
  static Class<?> load(String name) {
    try {
      if (!classes.containsKey(name))
        classes.put(name, Optional.of(Class.forName(name, false, Heap.class.getClassLoader())));
    } catch (ClassNotFoundException | UnsupportedClassVersionError e) {
      classes.put(name, Optional.empty());
    }
    return classes.get(name).orElse(null);
  }

  /** Null if this JVM has no such field. */
  static Field field(String name) {
    Class<?> owner = load(name.substring(0, name.lastIndexOf('.')));
    for (Field field : owner == null ? new Field[0] : owner.getDeclaredFields()) {
      field.setAccessible(true);
      if (name.endsWith("." + field.getName()))
        return field;
    }
    return null;
  }

  /** What leads to a model's field, unless the receiver does. */
  static Object store(String name) throws Exception {
    if (name.startsWith("java.lang.ThreadLocal$"))
      return field("java.lang.Thread.threadLocals").get(Thread.currentThread());
    Field field = field(name);
    return field != null && Modifier.isStatic(field.getModifiers()) ? field.get(null) : null;
  }

  static boolean reaches(Object root, Object target) throws Exception {
    return reachable(root, true).contains(target);
  }

  /** Stops at what leads everywhere: classes, loaders, live threads and cleaners. */
  static Set<Object> reachable(Object root, boolean weakly) throws Exception {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (LinkedList<Object> open = new LinkedList<>(Collections.singleton(root));
         !open.isEmpty();) {
      Object next = open.pop();
      if (next == null || !seen.add(next) || next instanceof Class || next instanceof ClassLoader
          || next instanceof ThreadGroup || next instanceof Thread && ((Thread) next).isAlive()
          || next.getClass().getName().contains("Clean"))
        continue;
      if (next instanceof Object[])
        Collections.addAll(open, (Object[]) next);
      for (Field field : references.computeIfAbsent(next.getClass(), Heap::referencesOf)) {
        if (field.getDeclaringClass() != Reference.class
            || weakly && field.getName().equals("referent"))
          open.add(field.get(next));
      }
    }
    return seen;
  }

  private static List<Field> referencesOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (; type != null; type = type.getSuperclass())
      Collections.addAll(fields, type.getDeclaredFields());
    fields.removeIf(
        field -> Modifier.isStatic(field.getModifiers()) || field.getType().isPrimitive());
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }

  /** A text counts only as a receiver: as an argument it may be a stream that is written to. */
  static boolean hasEntries(Object it, boolean receiver) {
    return it instanceof Collection || it instanceof Map || it.getClass().isArray() || isCursor(it)
        || receiver && isText(it);
  }

  private static boolean isCursor(Object it) {
    return it instanceof Iterator || it instanceof Enumeration || it instanceof Map.Entry
        || it instanceof Reference;
  }

  private static boolean isText(Object it) {
    return it instanceof StringBuilder || it instanceof StringBuffer || it instanceof StringWriter
        || it instanceof CharArrayWriter || it instanceof ByteArrayOutputStream;
  }

  /** A map's are its keys and values. Those of an unknown structure are all that it leads to. */
  static List<Object> entries(Object it) throws Exception {
    List<Object> entries = new ArrayList<>();
    if (it instanceof Map)
      ((Map<?, ?>) it).forEach((k, v) -> Collections.addAll(entries, k, v));
    else if (it instanceof Collection)
      entries.addAll((Collection<?>) it);
    else if (it instanceof BaseStream)
      ((BaseStream<?, ?>) it).iterator().forEachRemaining(entries::add);
    else if (isText(it))
      entries.addAll(Collections.nCopies(it.toString().length(), ""));
    else if (it != null && it.getClass().isArray())
      for (int i = 0; i < Array.getLength(it); i++) entries.add(Array.get(it, i));
    else
      entries.addAll(reachable(it, true));
    if (isCursor(it))
      entries.removeIf(entry -> !(entry instanceof Samples.Item));
    entries.replaceAll(Heap::canonical);
    return entries;
  }

  /** So that boxes too can be compared by identity. */
  static Object canonical(Object it) {
    return it instanceof Number || it instanceof Character || it instanceof Boolean
        ? it.toString().intern()
        : it;
  }

  static int size(Object it) throws Exception {
    return it instanceof Map ? ((Map<?, ?>) it).size() : entries(it).size();
  }

  static Collection<?> keys(Object it) throws Exception {
    if (it instanceof Map)
      return ((Map<?, ?>) it).keySet();
    return it instanceof Collection ? (Collection<?>) it : entries(it);
  }

  static boolean lacks(List<Object> entries, List<Object> wanted) {
    Set<Object> have = Collections.newSetFromMap(new IdentityHashMap<>());
    have.addAll(entries);
    return !have.containsAll(wanted);
  }

  /** Something to compare by equals. */
  static Object value(Object it) throws Exception {
    if (it == null)
      return null;
    if (it.getClass().isArray() || it instanceof BaseStream)
      return entries(it);
    return it.getClass().getMethod("equals", Object.class).getDeclaringClass() == Object.class
        ? it.getClass()
        : it;
  }
}
