import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class Iteration {
  static final List<String> LISTENERS = new CopyOnWriteArrayList<>(Arrays.asList("a", "b"));
  static final List<String> SHARED = Collections.synchronizedList(names());

  static List<String> names() {
    return new ArrayList<>(Arrays.asList(System.getProperty("names", "a,b,c").split(",")));
  }

  public static void unasked() {
    names().iterator().next(); // both: iterator
  }

  public static void askedOnce() {
    Iterator<String> it = names().iterator();
    if (it.hasNext()) {
      it.next();
      it.next(); // both: iterator
    }
  }

  public static void answerIgnored() {
    Iterator<String> it = names().iterator();
    it.hasNext();
    it.next(); // static: iterator
  }

  public static void removedTwice() {
    for (Iterator<String> it = names().iterator(); it.hasNext();) {
      it.next();
      it.remove();
      it.remove(); // both: iterator
    }
  }

  public static void sizeKnown() {
    List<String> names = names();
    if (!names.isEmpty())
      names.iterator().next();
    Iterator<String> it = names.iterator();
    for (int i = 0; i < names.size(); i++) it.next();
  }

  static boolean more(Iterator<String> it) {
    return it.hasNext();
  }

  static String take(Iterator<String> it) {
    return it.next();
  }

  static String takeBlindly(Iterator<String> it) {
    return it.next(); // both: iterator
  }

  static void takeTwo(Iterator<String> it) {
    if (!it.hasNext())
      return;
    it.next();
    it.next(); // static: iterator
  }

  public static void helpers() {
    Iterator<String> it = names().iterator();
    while (more(it)) take(it);
    takeBlindly(names().iterator());
  }

  public static void answerKept() {
    Iterator<String> it = names().iterator();
    Iterator<String> alias = it;
    boolean any = alias.hasNext();
    System.getProperty("names");
    if (any)
      it.next();
  }

  public static void kin() {
    new StringTokenizer("a b").nextToken(); // both: tokenizer
    new Scanner("1 2").nextInt(); // both: scanner
    Collections.enumeration(names()).nextElement(); // both: enumeration
  }

  public static void kinAsked() {
    StringTokenizer counted = new StringTokenizer("a b");
    if (counted.countTokens() == 2)
      System.setProperty(counted.nextToken(), counted.nextToken());
    for (StringTokenizer words = new StringTokenizer("a b"); words.hasMoreTokens();)
      words.nextToken();
    for (Scanner numbers = new Scanner("1 2"); numbers.hasNextInt();) numbers.nextInt();
    for (Enumeration<String> all = Collections.enumeration(names()); all.hasMoreElements();)
      all.nextElement();
  }

  // The JVM does not notice this one: the loop just ends early.
  public static void removeNextToLast() {
    List<String> names = names();
    for (String name : names) { // both: concurrent-modification
      if (name.equals("b"))
        names.remove(name);
    }
  }

  public static void putNewKey() {
    Map<String, String> map = new HashMap<>();
    map.put("a", "1");
    map.put("b", "2");
    for (String key : map.keySet()) map.put("c", key); // both: concurrent-modification
  }

  public static void harmlessChanges() {
    Map<String, String> map = new HashMap<>();
    map.put("a", "1");
    map.put("b", "2");
    for (String key : map.keySet()) map.put(key, "3");
    for (String key : map.keySet()) map.put("a", key);
    for (String listener : LISTENERS) LISTENERS.remove(listener);
    Map<String, String> concurrent = new ConcurrentHashMap<>(map);
    for (String key : concurrent.keySet()) concurrent.remove(key);
    List<String> names = names();
    for (String name : names) {
      names.remove(name);
      break;
    }
  }

  static void changedByAction(List<String> names, Map<String, String> map) {
    names.forEach(name -> names.remove(name)); // static: concurrent-modification
    map.forEach((key, value) -> map.remove(key)); // static: concurrent-modification
    map.keySet().forEach(map::remove); // static: concurrent-modification
  }

  static void changedThroughStream(List<String> names) {
    names.stream().filter(String::isEmpty).forEach(names::add); // static: concurrent-modification
  }

  void fieldChangedByAction() {
    items.forEach(item -> { // static: concurrent-modification
      if (item.isEmpty())
        items.remove(item);
    });
  }

  public static void harmlessActions() {
    List<String> names = names();
    List<String> others = names();
    names.forEach(others::remove);
    new ArrayList<>(names).forEach(names::add);
    names.stream().sorted().forEach(name -> others.add(name));
    names.stream().collect(Collectors.toList()).forEach(names::remove);
    LISTENERS.forEach(LISTENERS::remove);
    Map<String, String> concurrent = new ConcurrentHashMap<>();
    concurrent.forEach((key, value) -> concurrent.remove(key));
    concurrent.keySet().stream().forEach(concurrent::remove);
    Set<String> keys = ConcurrentHashMap.newKeySet();
    keys.forEach(keys::remove);
    Map<String, String> map = new HashMap<>();
    map.forEach((key, value) -> map.put(key, ""));
  }

  public static void withoutLock() {
    for (String name : SHARED) name.length(); // static: synchronized-iteration
  }

  private static void underCallersLock() {
    for (String name : SHARED) name.length();
  }

  public static void withLock() {
    synchronized (SHARED) {
      underCallersLock();
    }
  }

  public static void pastTheEnd() {
    List<String> names = names();
    names.get(names.size() - 1);
    names.get(names.size()); // static: index
  }

  public static void emptyOptional() {
    Optional.ofNullable(System.getProperty("none")).get(); // both: optional
  }

  public static void testedOptional() {
    Optional<String> first = names().stream().findFirst();
    if (first.isPresent())
      first.get();
    Optional.of("a").get();
  }

  public static void streamTwice() {
    Stream<String> names = names().stream();
    names.count();
    names.count(); // static: stream-reuse
  }

  public static void twoStreams() {
    List<String> names = names();
    names.stream().filter(String::isEmpty).count();
    names.stream().count();
  }

  public static void limited() {
    names().stream().limit(2).collect(Collectors.toList());
  }

  interface Factory {
    List<String> newList();
  }

  static void twoLists(Factory factory) {
    List<String> from = factory.newList();
    List<String> to = factory.newList();
    for (String name : from) to.add(name);
  }

  private final List<String> items = names();

  int count() {
    return items.size();
  }

  String counted() {
    return count() == 0 ? null : items.iterator().next();
  }

  static void sizeOfCopies(List<String> names, String[] words) {
    new TreeSet<>(names()).iterator().next(); // static: iterator
    if (names.isEmpty() || words.length < 2)
      return;
    Collections.unmodifiableSet(new TreeSet<>(names)).iterator().next();
    ListIterator<String> it = Arrays.asList(words).listIterator();
    it.next();
    it.next();
  }

  static void sizeOfStreams(List<String> names, int[] numbers) {
    if (names.isEmpty() || numbers.length == 0)
      return;
    names.stream().map(String::trim).sorted().findFirst().get();
    Arrays.stream(numbers).max().getAsInt();
    names.stream().filter(String::isEmpty).findFirst().get(); // static: optional
  }

  static void derivedOptionals(Stream<String> first, Stream<String> second, Stream<String> third) {
    first.findFirst().map(String::trim).get(); // static: optional
    second.reduce(String::concat).get(); // static: optional
    Optional<String> any = third.findAny();
    any.orElseThrow(IllegalStateException::new);
    any.get();
  }

  public static void endExpectedInsideAResource() throws Exception {
    try (Scanner scanner = new Scanner("x")) {
      scanner.nextInt();
    } catch (java.util.InputMismatchException e) {
      return;
    }
  }

  public static void endExpected() {
    try {
      new StringTokenizer("a").nextToken();
      new Scanner("1").nextInt();
      names().iterator().next();
    } catch (NoSuchElementException e) {
      return;
    }
    try {
      new StringTokenizer("a").nextToken(); // both: tokenizer
    } catch (RuntimeException e) {
      return;
    }
  }

  static void withoutShortCircuit(List<String> names) {
    boolean found = false;
    for (Iterator<String> it = names.iterator(); it.hasNext() & !found;) {
      if (it.next().isEmpty())
        found = true;
    }
  }

  abstract static class Flattening implements Iterator<String> {
    Iterator<String> inner;

    @Override
    public String next() {
      if (!inner.hasNext())
        inner = names().iterator();
      return inner.next();
    }
  }

  static void sizeAskedLater(List<String> names, List<String> others) {
    Iterator<String> it = names.iterator();
    others.iterator().next(); // static: iterator
    for (int i = 0; i < names.size(); i++) it.next();
  }

  private String title;

  Optional<String> getTitle() {
    return Optional.ofNullable(title);
  }

  static Optional<String> find(String key) {
    return Optional.ofNullable(System.getProperty(key));
  }

  void askedTwice(Iteration other, String key) {
    if (!getTitle().isPresent() || !find(key).isPresent())
      return;
    getTitle().get();
    find(key).get();
    other.getTitle().get(); // static: optional
    find("other").get(); // static: optional
  }

  static void addedByIterator() {
    List<String> names = new ArrayList<>();
    names.listIterator().add("a");
    names.get(0);
  }
}
