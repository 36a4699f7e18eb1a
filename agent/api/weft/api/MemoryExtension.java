package weft.api;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Prints what each test class leaves behind, and fails the class with which that adds up to too
 * much. JUnit 5 finds it with {@code junit.jupiter.extensions.autodetection.enabled=true}.
 *
 * <p>It reads the configuration parameters {@code weft.limit.mib}, and {@code weft.accept} with
 * holders and lines that may grow, between commas.
 */
public final class MemoryExtension
    implements BeforeAllCallback, BeforeEachCallback, AfterAllCallback {
  private static final String LIMIT = "weft.limit.mib";
  private static final String DEFAULT_LIMIT = "10";

  /** Classes that overlap, as parallel ones do, can only be counted together. */
  private static final List<String> GROUP = new ArrayList<>();
  private static final List<ExtensionContext> RUNNING = new ArrayList<>();

  /** For JUnit. */
  public MemoryExtension() {}

  @Override
  public void beforeAll(ExtensionContext context) {
    limitOf(context);
    Engine.connect();
    synchronized (GROUP) {
      if (RUNNING.isEmpty()) {
        String accepted = context.getConfigurationParameter("weft.accept").orElse("");
        Engine.failIf(Engine.beforeClass(accepted.trim().split("\\s*,\\s*")));
      }
      // A nested class goes by the name of the one around it.
      if (!RUNNING.contains(context.getParent().orElse(null)))
        GROUP.add(context.getRequiredTestClass().getName());
      RUNNING.add(context);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    synchronized (GROUP) {
      if (RUNNING.isEmpty()) {
        throw new ExtensionConfigurationException(
            "MemoryExtension checks whole classes. Register it on the class, and not on a method or an instance field.");
      }
      Engine.failIf(Engine.beforeTests());
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    synchronized (GROUP) {
      if (!RUNNING.remove(context) || !RUNNING.isEmpty())
        return;
      String name = GROUP.size() == 1
          ? GROUP.get(0)
          : GROUP.get(0) + " with the " + (GROUP.size() - 1) + " beside it";
      GROUP.clear();
      String[] report = new String[1];
      String failure = Engine.afterClass(name, limitOf(context), report);
      if (report[0] != null)
        System.out.println(report[0]);
      Engine.failIf(failure);
    }
  }

  private static long limitOf(ExtensionContext context) {
    String text = context.getConfigurationParameter(LIMIT).orElse(DEFAULT_LIMIT).trim();
    if (!text.matches("[0-9]{1,9}")) {
      throw new ExtensionConfigurationException(
          LIMIT + " must be a whole number of MiB, and is \"" + text + "\".");
    }
    return Long.parseLong(text) << 20;
  }
}
