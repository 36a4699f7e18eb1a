package weft.sources;

import java.io.DataOutputStream;
import java.io.IOException;

/** An expression that creates an object, or a call that may. */
final class Finding {
  /** What it does. A call has the kind {@code factory} until a wrapper table says more. */
  static final class Action {
    final String kind;
    final String type;
    final String[] callee;

    Action(String kind, String type) {
      this(kind, type, "", "", "");
    }

    Action(String kind, String type, String owner, String name, String descriptor) {
      this.kind = kind;
      this.type = type;
      this.callee = new String[] {owner, name, descriptor};
    }
  }

  /** Where it stands. */
  static final class Place {
    /** The line that javac gives its instruction. */
    int line;
    int statementLine;
    int startLine;
    int endLine;
    int column;
    String text;
  }

  private final String method;
  private final String descriptor;
  private final Action action;
  private final Place place;

  Finding(String method, String descriptor, Action action, Place place) {
    this.method = method;
    this.descriptor = descriptor;
    this.action = action;
    this.place = place;
  }

  Finding in(String otherMethod, String otherDescriptor) {
    return new Finding(otherMethod, otherDescriptor, action, place);
  }

  void write(DataOutputStream out) throws IOException {
    Wire.writeTexts(out, method, descriptor, action.kind, action.type);
    Wire.writeTexts(out, action.callee);
    for (int number :
        new int[] {place.line, place.statementLine, place.startLine, place.endLine, place.column}) {
      out.writeInt(number);
    }
    Wire.writeTexts(out, place.text);
  }
}
