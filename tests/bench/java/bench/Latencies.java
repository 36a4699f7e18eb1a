package bench;

import java.util.Arrays;

/**
 * A histogram of durations, good to 0.1%. Its size is fixed, so that it is not taken for a leak.
 */
final class Latencies {
  private static final double STEP = Math.log(1.001);

  private final int[] counts = new int[bucket(Long.MAX_VALUE) + 1];
  private long total;

  private static int bucket(long nanos) {
    return (int) (Math.log(Math.max(1, nanos)) / STEP);
  }

  synchronized void add(long nanos) {
    counts[bucket(nanos)]++;
    total++;
  }

  /** The duration that this share do not exceed. The histogram then starts afresh. */
  synchronized long take(double share) {
    int bucket = 0;
    for (long seen = counts[0]; seen < share * total; seen += counts[bucket]) bucket++;
    Arrays.fill(counts, 0);
    total = 0;
    return Math.round(Math.exp((bucket + 0.5) * STEP));
  }
}
