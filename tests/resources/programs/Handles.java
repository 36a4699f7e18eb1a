import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Leaks from pools of its own, or leaks until it can have no more. */
public class Handles {
  static final class Connection {
    void close() {}
  }

  static final class Pool {
    Connection borrow() {
      return borrow(0);
    }

    Connection borrow(int timeout) {
      return new Connection();
    }

    void giveBack(String reason, Connection connection) {}
  }

  static final class Slabs {
    static long next;

    static long take(int bytes) {
      return next += bytes;
    }

    static void drop(long slab) {}
  }

  static final Pool POOL = new Pool();
  static final List<Object> kept = new ArrayList<>();

  static void query(int i) {
    Connection connection = POOL.borrow(); // @connection
    if (i % 4 == 1)
      connection.close();
    else if (i % 4 != 0)
      POOL.giveBack("done", connection);
  }

  static void render(int i) {
    long slab = Slabs.take(10_000); // @slab
    if (i % 2 == 0)
      Slabs.drop(slab);
  }

  static void open() {
    try {
      kept.add(new FileInputStream("/dev/null")); // @file
    } catch (IOException full) {
      Traffic.sink = full;
    }
  }

  static void reserve(int i) {
    if (i < 500)
      kept.add(ByteBuffer.allocateDirect(1 << 16)); // @buffer
  }

  public static void main(String[] args) throws Exception {
    String mode = args[0];
    System.out.println("ready");
    Traffic.run(new String[] {"leak", args[1]}, 100, i -> {
      if (mode.equals("pools")) {
        query(i);
        render(i);
      } else if (mode.equals("files")) {
        open();
      } else {
        reserve(i);
      }
    });
  }
}
