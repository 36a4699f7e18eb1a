package shop;

import org.junit.jupiter.api.Test;
import weft.api.Memory;

class AssertingTest {
  @Test
  void finished() {
    Memory.assertNoLeak(() -> Uploads.finish(Uploads.start(20_000)));
  }

  @Test
  void abandoned() {
    Memory.assertNoLeak(() -> Uploads.start(20_000));
  }
}
