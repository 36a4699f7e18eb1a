import java.beans.PropertyChangeSupport;
import java.io.File;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Consumer;

/** A comment `calls: FIELD KIND, ...` gives every call that is found on its line. */
class Calls {
  /** The test leaves this class out of the analysis. */
  static class Library {
    final List<Object> inherited = new ArrayList<>();

    void timer(String name) {}

    void resize(int size) {}

    void flush() {}

    Object get(Object key) {
      return key;
    }

    boolean containsName(String name) {
      return false;
    }

    List<Object> getListeners() {
      return inherited;
    }
  }

  interface Shelf {
    List<Object> items();
  }

  static class Base implements Shelf {
    private final List<Object> items = new ArrayList<>();
    final StringBuilder text = new StringBuilder();

    @Override
    public List<Object> items() {
      return items;
    }

    List<Object> copy() {
      return new ArrayList<>(items);
    }

    List<Object> endless() {
      return endless();
    }

    void touch(Object any) {}
  }

  static class Heir extends Base {}

  static class Plugin extends Library {
    void keep(Object any) {
      inherited.add(any); // calls: Library.inherited add
    }
  }

  Library library;
  Heir heir;
  Executor pool;
  Timer timer;
  PropertyChangeSupport bus;
  CompletableFuture<Object> done;
  ThreadLocal<List<Object>> local;
  ClassValue<StringBuffer> notes;
  Map<String, List<Object>> topics;
  List<Object> list;
  Object[] slots;
  ByteBuffer buffer;

  void libraries(String name) {
    library.timer(name); // calls: Calls.library possible-add
    library.get(name); // calls: Calls.library possible-add
    library.getListeners().add(name); // calls: Calls.library add-within
    library.resize(1);
    library.flush();
    library.containsName(name);
    heir.touch(name);
  }

  void jdk(Runnable task, TimerTask later, boolean fresh) {
    pool.execute(task); // calls: Calls.pool likely-add, ThreadPoolExecutor.workQueue likely-add
    timer.schedule(later, 1); // calls: Calls.timer likely-add, TaskQueue.queue likely-add
    bus.addPropertyChangeListener(null); // calls: Calls.bus likely-add
    bus.removePropertyChangeListener(null); // calls: Calls.bus remove
    bus.firePropertyChange("a", task, later);
    CompletableFuture<Object> either = fresh ? new CompletableFuture<>() : done;
    either.thenRun(task); // calls: Calls.done likely-add
    done.complete(task); // calls: Calls.done remove
    buffer.putInt(1);
  }

  void registries(Thread hook, File file, Exception failure) {
    Runtime.getRuntime().addShutdownHook(hook); // calls: ApplicationShutdownHooks.hooks add
    Runtime.getRuntime().removeShutdownHook(hook); // calls: ApplicationShutdownHooks.hooks remove
    file.deleteOnExit(); // calls: DeleteOnExitHook.files add
    System.getProperties().put(hook, file); // calls: System.props add
    failure.addSuppressed(null); // calls: Throwable.suppressedExceptions likely-add
  }

  void valuesKeptElsewhere(Object any) {
    List<Object> mine = local.get();
    mine.add(any); // calls: Calls.local add-within, Entry.value likely-add on java.util.List
    mine.clear(); // calls: Entry.value remove on java.util.List
    mine.contains(any);
    local.set(mine); // calls: ThreadLocalMap.table likely-add
    StringBuffer s = notes.get(Calls.class);
    s.append(1); // calls: Calls.notes add-within, Entry.value likely-add on java.lang.StringBuffer
  }

  void gettersAndHeirs(Shelf shelf, Object any) {
    heir.items().add(any); // calls: Base.items add
    shelf.items().clear(); // calls: Base.items remove
    heir.copy().add(any);
    heir.endless().add(any);
    StringBuilder same = heir.text.append(1); // calls: Base.text add
    same.append(2); // calls: Base.text add
    same.indexOf("2");
    same.setLength(0); // calls: Base.text remove
  }

  Collection<Object> pick(boolean first) {
    return first ? list : heir.items();
  }

  void collections(String key) {
    pick(true).add(key); // calls: Base.items likely-add, Calls.list likely-add
    list.add(key); // A use of the field.
    Collections.addAll(list, key, key); // So is this.
    Consumer<Object> adder = list::add; // calls: Calls.list add
    topics.merge(key, list, (a, b) -> a); // calls: Calls.topics add
    topics.get(key).add(adder); // calls: Calls.topics add-within
    topics.get(key).remove(adder);
    slots[0] = key; // calls: Calls.slots add
    slots[0] = null; // calls: Calls.slots remove
  }

  void locals() {
    List<Object> all = new ArrayList<>();
    all.add("once");
    for (int i = 0; i < 9; i++) {
      List<Object> each = new ArrayList<>();
      each.add(i);
      all.add(each); // calls: Calls.locals likely-add on java.util.List
    }
  }
}
