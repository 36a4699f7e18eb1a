/** Under specs/Gate.crysl and specs/Bell.crysl, which name methods that these classes lack. */
public class Gates {
  static class Gate {
    void unlock() {}

    void open(int width) {}

    void stamp(byte[] pass) {}

    void show(byte[] pass) {}
  }

  static class Bell {
    void wire() {}

    void ring() {}
  }

  public static void whatDependsOnAMissingMethod() {
    Gate gate = new Gate();
    gate.unlock();
    gate.open(90);
    byte[] pass = new byte[4];
    gate.stamp(pass);
    gate.show(pass);
    new Gate().unlock();
  }

  public static void whatDoesNot() {
    Gate gate = new Gate();
    gate.unlock();
    gate.open(91); // both: Gates.Gate
    new Bell().ring(); // both: Gates.Bell
  }
}
