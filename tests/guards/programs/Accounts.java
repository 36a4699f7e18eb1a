/** Under specs/AccountSpec.java. */
public class Accounts {
  static class Account {
    private long balance = 10;

    long withdraw(long amount) {
      return balance -= amount;
    }

    void freeze() {}
  }

  public static void overdrawn() {
    Account account = new Account();
    account.withdraw(10);
    account.withdraw(1); // run: account
  }

  public static void frozen() {
    Account account = new Account();
    account.freeze();
    account.withdraw(1); // run: account
    account.freeze(); // both: account
  }
}
