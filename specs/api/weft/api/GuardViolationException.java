package weft.api;

/**
 * Under {@code --on-violation throw}, thrown in place of a call that breaks a rule.
 *
 * <p>The agent defines this class in the boot loader, so it may use nothing else in its jar.
 */
public class GuardViolationException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  private final String rule;

  public GuardViolationException(String rule, String message) {
    super(message);
    this.rule = rule;
  }

  /** The name of the rule that was broken. */
  public String getRule() {
    return rule;
  }
}
