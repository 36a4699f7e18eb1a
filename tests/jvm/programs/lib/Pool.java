package lib;

import java.util.ArrayList;
import java.util.List;

/** Stands for a library that is left out of the scope. */
public class Pool {
  /** What the library makes. */
  public static final class Buffer {}

  private static final List<Buffer> SPARE = new ArrayList<>();

  /** Also makes a second buffer, which it keeps. */
  public Buffer take() {
    SPARE.add(new Buffer());
    return new Buffer();
  }

  public static void touch() {
    new Buffer().hashCode();
  }
}
