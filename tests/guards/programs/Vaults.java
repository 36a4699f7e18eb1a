/** Under specs/Vault.crysl and specs/Dice.crysl. */
public class Vaults {
  static class Dice {
    void roll(byte[] bytes) {
      bytes[0] = (byte) System.nanoTime();
    }
  }

  static class Vault {
    static Vault open(String kind) {
      return new Vault();
    }

    void key(byte[] key, int rounds) {}

    void unlock(char[] password) {}

    void put() throws InterruptedException {}

    void seal() {}

    void force() {}
  }

  static byte[] rolled() {
    byte[] key = new byte[4];
    new Dice().roll(key);
    return key;
  }

  public static void proper() {
    try {
      Vault vault = Vault.open("Steel/Thick");
      vault.key(rolled(), 10);
      vault.put();
      vault.put();
      vault.seal();
    } catch (Exception e) {
      return;
    }
  }

  public static void outOfOrder() throws InterruptedException {
    Vault vault = Vault.open("steel");
    vault.put(); // both: Vaults.Vault
    vault.seal();
  }

  public static void incomplete() {
    Vault.open("steel").key(rolled(), 10); // both: Vaults.Vault
  }

  public static void constraints() {
    Vault tin = Vault.open("tin"); // both: Vaults.Vault
    tin.key(rolled(), 1);
    tin.seal();
    Vault steel = Vault.open("steel");
    steel.key(rolled(), 1); // both: Vaults.Vault
    steel.force(); // both: Vaults.Vault
    steel.seal();
  }

  public static void predicate() {
    Vault vault = Vault.open("steel");
    vault.key(new byte[4], 10); // both: Vaults.Vault
    vault.seal();
  }

  public static void fromString() {
    Vault vault = Vault.open("steel");
    vault.unlock(System.getProperty("password", "").toCharArray()); // static: Vaults.Vault
    vault.seal();
  }
}
