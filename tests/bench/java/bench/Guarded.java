package bench;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Workloads that do little but make calls which the pack {@code jdk} guards. */
final class Guarded {
  private static final int LENGTH = 10;

  private Guarded() {}

  static Workloads.Round iterate(int calls) {
    List<Integer> list = new ArrayList<>(Collections.nCopies(LENGTH, 1));
    return () -> {
      long sum = 0;
      for (int left = calls / (2 * LENGTH + 2); left > 0; left--) sum += sumOf(list);
      return sum;
    };
  }

  private static int sumOf(List<Integer> list) {
    int sum = 0;
    for (int value : list) sum += value;
    return sum;
  }

  static Workloads.Round write(int calls, int streams) {
    DataOutputStream[] outs = new DataOutputStream[streams];
    for (int i = 0; i < streams; i++) {
      outs[i] = new DataOutputStream(new ByteArrayOutputStream(0) {
        @Override
        public void write(int value) {}
      });
    }
    return () -> {
      for (int left = calls / streams; left > 0; left--) writeTo(outs);
      return outs[0].size();
    };
  }

  private static void writeTo(DataOutputStream[] outs) throws java.io.IOException {
    for (DataOutputStream out : outs) out.writeByte(1);
  }
}
