package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Uses much, and leaves only a fixture. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CleanTest {
  static final byte[] FIXTURE = new byte[24 << 20];

  private final List<byte[]> ownedByJunit = new ArrayList<>();

  @RepeatedTest(5)
  void uploads() {
    Uploads.finish(Uploads.start(8 << 20));
    ownedByJunit.add(new byte[4 << 20]);
  }

  @Nested
  class InPool {
    @Test
    void works() throws Exception {
      ExecutorService pool = Executors.newFixedThreadPool(1);
      assertEquals(FIXTURE.length, pool.submit(() -> FIXTURE.length).get());
      pool.shutdown();
    }
  }
}
