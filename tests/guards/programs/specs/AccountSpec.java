import weft.api.Field;
import weft.api.Flag;
import weft.api.On;
import weft.api.Requires;
import weft.api.Spec;

@Spec(value = Accounts.Account.class, name = "account", flags = "frozen = false")
class AccountSpec {
  @Requires(message = "the account is frozen or would be overdrawn")
  static boolean withdraw(
      long amount, @Field("balance") long balance, @Flag("frozen") boolean frozen) {
    return !frozen && Limits.allow(amount, balance);
  }

  @On(requires = "!frozen", then = "frozen = true")
  static void freeze() {}

  private static class Limits {
    static boolean allow(long amount, long balance) {
      return amount <= balance;
    }
  }
}
