package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

/** Passes, and never closes a session. */
public final class LeakingTest {
  @Test
  public void servesEveryVisitor() throws InterruptedException {
    assertEquals(30_000, Sessions.serve(30_000, false));
  }
}
