import java.io.IOException;
import java.io.Serializable;

/** Opens and closes a door, which a guard watches, and then does as its argument says. */
public final class Tenant {
  static final class Door {
    void open() {}

    void close() {}
  }

  /** A call through a serializable reference cannot be guarded. */
  static final class Remote {
    static void close(Door door) {
      ((Runnable & Serializable) door::close).run();
    }
  }

  static final class Careless {
    static void visit() {
      new Door().open();
    }
  }

  static final class Loader extends ClassLoader {
    void defineDamagedClass() {
      try {
        defineClass("Damaged", new byte[16], 0, 16);
      } catch (ClassFormatError expected) {
        // The agent has seen it.
      }
    }
  }

  public static void main(String[] args) throws IOException {
    Door door = new Door();
    door.open();
    door.close();
    switch (args[0]) {
      case "halt":
        Runtime.getRuntime().halt(0);
        break;
      case "wait":
        System.out.println("ready");
        while (System.in.read() >= 0) continue;
        break;
      case "forget":
        Careless.visit();
        break;
      case "remote":
        Remote.close(door);
        break;
      case "damaged":
        new Loader().defineDamagedClass();
        break;
      default:
        break;
    }
  }
}
