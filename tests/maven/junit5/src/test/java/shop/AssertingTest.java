package shop;

import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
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

  @Test
  void compressed() {
    List<Deflater> neverEnded = new ArrayList<>();
    Memory.assertNoLeak(() -> neverEnded.add(new Deflater()));
  }
}
