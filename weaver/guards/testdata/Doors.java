import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Calls for the rules in doors.toml. */
class Doors {
  static final class Door {
    void open(int force) {}

    void pass() {}

    void paint() {}
  }

  static Object kept;

  static void unrelated(Door door) {
    door.paint();
  }

  static void twice(Door first, Door second) {
    first.open(1);
    first.pass();
    second.pass();
  }

  static void confined(List<Door> doors) {
    doors.iterator().next();
  }

  static void escapes(List<Door> doors) {
    Iterator<Door> iterator = doors.iterator();
    kept = iterator;
    iterator.next();
  }

  static Consumer<Door> reference() {
    return Door::pass;
  }

  @SuppressWarnings("unchecked")
  static Consumer<Door> serializable() {
    return (Consumer<Door> & java.io.Serializable) Door::pass;
  }
}
