package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

/** The same work, with each session closed. */
public final class FixedTest {
  @Test
  public void servesEveryVisitor() throws InterruptedException {
    assertEquals(0, Sessions.serve(30_000, true));
  }
}
