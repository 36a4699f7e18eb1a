// What: A confined arena is opened for each call and dropped without being closed.
// Kind: direct
// Jdk: 25
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

public class ArenaUnclosed {
  static void request(int i) {
    Arena arena = Arena.ofConfined(); // @leak
    MemorySegment image = arena.allocate(128 * 1024); // @leak
    image.set(ValueLayout.JAVA_INT, 0, i);
    if (Traffic.fixed)
      arena.close();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 100, ArenaUnclosed::request);
  }
}
