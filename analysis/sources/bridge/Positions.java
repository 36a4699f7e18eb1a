package weft.sources;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;

/** Lines, columns and text of one file's trees. */
final class Positions {
  /** Enough for any excerpt, even one that is mostly indentation. */
  private static final int MAX_TEXT = 1000;

  private final SourcePositions positions;
  private final CompilationUnitTree root;
  private final String text;

  Positions(SourcePositions positions, CompilationUnitTree root, String text) {
    this.positions = positions;
    this.root = root;
    this.text = text;
  }

  /** The line that javac records for a tree: that of its operator, parenthesis or name. */
  int lineOf(Tree tree) {
    Tree before = beforeOperator(tree);
    if (before != null && end(before) >= 0) {
      return line(nextToken(end(before)));
    }
    if (tree instanceof VariableTree && ((VariableTree) tree).getInitializer() != null) {
      VariableTree variable = (VariableTree) tree;
      int name = text.lastIndexOf(variable.getName().toString(),
          start(variable.getInitializer()) - variable.getName().length());
      return line(Math.max(name, start(tree)));
    }
    return line(start(tree));
  }

  /** The line of code that javac makes up for a tree, such as the call that boxes it. */
  int firstLineOf(Tree tree) {
    return line(start(tree));
  }

  Finding.Place place(Tree tree, int line, int statementLine) {
    int start = start(tree);
    int end = end(tree);
    if (end <= start) {
      // The compiler made this tree, as for an enum constant.
      for (end = start; end < text.length() && Character.isJavaIdentifierPart(text.charAt(end));) {
        end++;
      }
    } else if (tree instanceof NewClassTree && ((NewClassTree) tree).getClassBody() != null) {
      end = Math.max(start, start(((NewClassTree) tree).getClassBody()));
      end = text.indexOf('{', end) + 1;
    }
    Finding.Place place = new Finding.Place();
    place.line = line;
    place.statementLine = statementLine;
    place.startLine = line(start);
    place.endLine = line(end);
    int lineStart = (int) root.getLineMap().getStartPosition(place.startLine);
    place.column = text.codePointCount(lineStart, start) + 1;
    place.text = text.substring(start, Math.max(start, Math.min(end, start + MAX_TEXT)));
    return place;
  }

  private static Tree beforeOperator(Tree tree) {
    if (tree instanceof BinaryTree) {
      return ((BinaryTree) tree).getLeftOperand();
    }
    if (tree instanceof CompoundAssignmentTree) {
      return ((CompoundAssignmentTree) tree).getVariable();
    }
    if (tree instanceof ClassTree) {
      return ((ClassTree) tree).getModifiers().getFlags().isEmpty()
          ? ((ClassTree) tree).getModifiers()
          : null;
    }
    switch (tree.getKind()) {
      case METHOD_INVOCATION:
        return ((MethodInvocationTree) tree).getMethodSelect();
      case MEMBER_SELECT:
        return ((MemberSelectTree) tree).getExpression();
      case ARRAY_ACCESS:
        return ((ArrayAccessTree) tree).getExpression();
      case ASSIGNMENT:
        return ((AssignmentTree) tree).getVariable();
      case CONDITIONAL_EXPRESSION:
        return ((ConditionalExpressionTree) tree).getCondition();
      default:
        return null;
    }
  }

  private int nextToken(int from) {
    int at = from;
    while (at < text.length()) {
      if (text.startsWith("//", at)) {
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
          at++;
        }
      } else if (text.startsWith("/*", at)) {
        at = Math.max(at, text.indexOf("*/", at + 2)) + 2;
      } else if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  private int start(Tree tree) {
    return (int) Math.max(0, positions.getStartPosition(root, tree));
  }

  private int end(Tree tree) {
    return (int) positions.getEndPosition(root, tree);
  }

  private int line(int position) {
    return (int) root.getLineMap().getLineNumber(position);
  }
}
