package weft.api;

/**
 * A violation by the call's arguments or the target's fields, and not by the order of calls.
 *
 * <p>The agent defines this class in the boot loader, so it may use only its superclass.
 */
public class PredicateViolationException extends GuardViolationException {
  private static final long serialVersionUID = 1L;

  public PredicateViolationException(String rule, String message) {
    super(rule, message);
  }
}
