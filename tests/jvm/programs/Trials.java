import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import lib.Maker;

/**
 * Seeded mixes of small, middling and large objects, on a few threads. Each kind of object in each
 * trial has a class of its own, and so a row. Prints how many of each were made and are still live.
 */
public final class Trials {
  private static final int BYTES_PER_TRIAL = 16 << 20;
  private static final int ROUND_BYTES = 1 << 20;
  private static final List<Object> KEPT = new ArrayList<>();

  /** One kind of object. A probe counts those that are direct; the others are only sampled. */
  private static final class Kind {
    final String name;
    final Class<?> element;
    final int length;
    final int perRound;
    long made;
    long kept;

    Kind(String name, Class<?> base, int trial, int least, int most, int thinning, Random random) {
      this.name = name;
      element = Array.newInstance(base, new int[trial + 1]).getClass();
      int bytes = (int) (least * Math.pow((double) most / least, random.nextDouble()));
      length = bytes / 4 - 4;
      perRound = Math.max(1, ROUND_BYTES / (2 + random.nextInt(8)) / thinning / bytes);
    }
  }

  private Trials() {}

  /** Spreads each kind evenly over a round, which either repeats or is shuffled. */
  private static void work(Kind[] kinds, int rounds, boolean shuffled, Random random) {
    int steps = 0;
    for (Kind kind : kinds) steps = Math.max(steps, kind.perRound);
    List<Object> kept = new ArrayList<>();
    long[] made = new long[kinds.length];
    long[] live = new long[kinds.length];
    for (long step = 0; step < (long) rounds * steps; step++) {
      for (int k = 0; k < kinds.length; k++) {
        Kind kind = kinds[k];
        if ((shuffled ? random.nextInt(steps) : step * kind.perRound % steps) >= kind.perRound)
          continue;
        Object array = k == 0 ? Array.newInstance(kind.element, kind.length)
                              : Maker.make(kind.element, kind.length);
        if (++made[k] % (k == 3 ? 32 : 8) == 0 && kept.add(array))
          live[k]++;
      }
    }
    synchronized (KEPT) {
      KEPT.add(kept);
      for (int k = 0; k < kinds.length; k++) {
        kinds[k].made += made[k];
        kinds[k].kept += live[k];
      }
    }
  }

  /** The first seed, and how many. */
  public static void main(String[] args) throws InterruptedException {
    for (int trial = 0; trial < Integer.parseInt(args[1]); trial++) {
      Random random = new Random(new Random(Integer.parseInt(args[0]) + trial).nextLong());
      // Where large objects are the most, many are made outside their thread's buffer.
      int rare = trial % 2 == 0 ? 1 : 8;
      Kind[] kinds = {new Kind("direct", long.class, trial, 64, 512, rare, random),
          new Kind("small", byte.class, trial, 24, 256, rare, random),
          new Kind("middling", short.class, trial, 256, 8 << 10, rare, random),
          new Kind("large", int.class, trial, 8 << 10, (rare == 1 ? 400 : 48) << 10, 1, random)};
      Thread[] threads = new Thread[1 << random.nextInt(5)];
      boolean shuffled = random.nextBoolean();
      for (int i = 0; i < threads.length; i++) {
        Random own = new Random(random.nextLong());
        int rounds = BYTES_PER_TRIAL / ROUND_BYTES * rare / threads.length;
        threads[i] = new Thread(() -> work(kinds, rounds, shuffled, own));
        threads[i].start();
      }
      for (Thread thread : threads) thread.join();
      for (Kind kind : kinds) {
        System.out.println(
            kind.name + " " + kind.element.getTypeName() + "[] " + kind.made + " " + kind.kept);
      }
    }
  }
}
