// What: A JNI library mallocs a frame for each call, and an error path never frees it.
// Kind: native

public class JniUnfreed {
  static native long decode(int size);

  static native void release(long frame);

  static void request(int i) {
    long frame = decode(64 * 1024); // @leak
    if (i % 4 == 0 && !Traffic.fixed)
      return;
    release(frame);
  }

  @SuppressWarnings("restricted")
  public static void main(String[] args) throws Exception {
    System.load(System.getProperty("library"));
    Traffic.run(args, 600, JniUnfreed::request);
  }
}
