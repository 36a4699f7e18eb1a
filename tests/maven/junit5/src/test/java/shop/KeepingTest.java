package shop;

import java.util.Timer;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** With MoreKeepingTest, it leaves 20 MiB. */
class KeepingTest {
  static Timer timer;

  @RepeatedTest(4)
  void uploads() {
    Uploads.start(2 << 20);
  }

  @Test
  void schedules() {
    timer = new Timer(true);
  }
}
