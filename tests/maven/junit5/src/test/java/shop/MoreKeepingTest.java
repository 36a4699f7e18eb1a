package shop;

import org.junit.jupiter.api.RepeatedTest;

class MoreKeepingTest {
  @RepeatedTest(6)
  void uploads() {
    Uploads.start(2 << 20);
  }
}
