import java.io.IOException;
import java.util.Arrays;
import java.util.Random;

/** Under Safe.crysl, Bank.crysl, Lock.crysl and Die.crysl of specs/. */
public class Safes {
  static class Ticket {}

  static class Die {
    void roll(byte[] bytes) {}
  }

  static class Safe {
    Safe(String model) {}

    void size(int bits, int length) {}

    void key(byte[] key) {}

    void turn(int turns) {}

    void pin(char[] pin, int tries) {}

    void open() throws IOException {}

    void draw(byte[] code) {}

    Ticket issue() {
      return new Ticket();
    }

    void wear(int tries) {}
  }

  static class Bank {
    static void install(Safe safe) {}

    static void seed(long seed) {}

    static void admit(Ticket ticket) {}

    static void post(byte[] code, int floor) {}
  }

  static class Lock {
    static Lock of(String kind) {
      return new Lock();
    }

    void fit(Object key) {}
  }

  static final Lock DIAL = Lock.of("dial");
  static Lock kept;

  static Safe sized(int bits) {
    Safe safe = new Safe("S-200");
    safe.size(bits, bits / 8);
    return safe;
  }

  public static void parts() {
    new Safe("S-300-x.new");
    new Safe("S-200-WITHBOLT");
    new Safe("S-100"); // both: Safes.Safe
    new Safe("S-200-x.OLD"); // both: Safes.Safe
    new Safe("S-200-WithGlue"); // both: Safes.Safe
  }

  public static void arithmetic() {
    Safe safe = new Safe("S-200");
    safe.size(135, 16);
    safe.size(-15, -1);
    safe.size(135, 17); // both: Safes.Safe
    safe.turn(0);
    safe.turn(11);
    safe.turn(9); // both: Safes.Safe
    safe.turn(13); // both: Safes.Safe
  }

  public static void lengthFromAnEarlierCall() {
    Safe safe = new Safe("S-200");
    safe.key(new byte[2]);
    safe.turn(20);
    safe.turn(21); // both: Safes.Safe
  }

  public static void twoFaultsInOneCall() {
    new Safe("S-200").pin(new char[] {'1'}, 4); // static: Safes.Safe // both: Safes.Safe
  }

  public static void handled() {
    try {
      new Safe("S-200").open();
    } catch (IOException | RuntimeException e) {
      return;
    }
  }

  public static void halfHandled() {
    try {
      new Safe("S-200").open(); // both: Safes.Safe
    } catch (IOException e) {
      return;
    }
  }

  public static void onlyDeclared() throws Exception {
    new Safe("S-200").open(); // both: Safes.Safe
  }

  public static void conditionOnAValue() {
    Bank.install(sized(128));
    Bank.install(sized(64)); // both: Safes.Bank
    Safe shrunk = sized(128);
    shrunk.size(64, 8);
    Bank.install(shrunk); // both: Safes.Bank
  }

  public static void conditionalWithdrawal() {
    Safe safe = sized(128);
    safe.wear(1);
    Bank.install(safe);
    safe.wear(2);
    Bank.install(safe); // both: Safes.Bank
  }

  public static void conditionThatIsUnknown() {
    byte[] code = new byte[4];
    new Safe("S-200").draw(code);
    Bank.post(code, 9);
  }

  public static void conditionOnAPredicate() {
    byte[] key = new byte[4];
    new Die().roll(key);
    Safe good = new Safe("S-200");
    good.key(key);
    Bank.admit(good.issue());
    Safe bad = new Safe("S-200");
    bad.key(new byte[4]);
    Bank.admit(bad.issue()); // both: Safes.Bank
  }

  public static void alternativesWithConditions() {
    byte[] secret = new byte[4];
    sized(128).draw(secret);
    Bank.post(secret, 9);
    byte[] plain = new byte[4];
    sized(64).draw(plain);
    Bank.post(plain, 9); // both: Safes.Bank
    Bank.post(new byte[4], 3);
  }

  public static void valueOfAnObjectInAField() {
    DIAL.fit("key"); // both: Safes.Lock
  }

  public static void theTimeBearsNoMark() {
    Bank.seed(System.nanoTime()); // static: Safes.Bank
  }

  public static void norDoesWhatAWeakGeneratorGave() {
    byte[] drawn = new byte[8];
    new Random().nextBytes(drawn);
    Bank.post(Arrays.copyOf(drawn, 4), 9); // both: Safes.Bank
  }

  static Lock weakLock() {
    return Lock.of("latch"); // both: Safes.Lock
  }

  static Lock dialLock() {
    return Lock.of("dial");
  }

  public static void valueThatNoCaseAdmits() {
    kept = weakLock();
    kept.fit("key");
    dialLock().fit(Integer.valueOf(7));
    dialLock().fit("key"); // both: Safes.Lock
  }
}
