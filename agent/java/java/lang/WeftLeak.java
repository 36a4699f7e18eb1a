package java.lang;

import java.util.ArrayList;

/** Holds injected leaks as a program would, so that any detector or heap dump can find them. */
final class WeftLeak {
  static final ArrayList<Object> LEAKED = new ArrayList<>();

  private WeftLeak() {}
}
