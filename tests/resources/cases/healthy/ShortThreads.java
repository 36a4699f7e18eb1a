// What: Each call gets a thread of its own, which ends within two seconds.
// Kind: healthy

public class ShortThreads {
  static void work(int i) {
    try {
      Thread.sleep(i * 37L % 2000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static void request(int i) {
    new Thread(() -> work(i), "call-" + i).start();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 80, ShortThreads::request);
  }
}
