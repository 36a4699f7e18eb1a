package weft.sources;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;

/**
 * Visits code in the order that javac emits it, and follows its line table. javac marks a line at
 * statements, calls and operators but not at {@code new}, which takes the last line marked.
 */
abstract class LineScanner extends TreeScanner<Void, Void> {
  final Unit unit;

  private final List<Finding> findings = new ArrayList<>();
  private int line;
  private int statementLine;

  LineScanner(Unit unit) {
    this.unit = unit;
  }

  final void addTo(List<Finding> target, String method, String descriptor) {
    findings.forEach(finding -> target.add(finding.in(method, descriptor)));
  }

  final void mark(Tree tree) {
    line = unit.positions.lineOf(Constants.unwrap(tree));
  }

  final void markStart(Tree tree) {
    line = unit.positions.firstLineOf(Constants.unwrap(tree));
  }

  /** Begins the statement that javac makes of a field's initialiser or a lambda's expression. */
  final void beginImplicitStatement(Tree tree) {
    markStart(tree);
    statementLine = line;
  }

  private void beginStatement(Tree tree) {
    mark(tree);
    statementLine = line;
  }

  final void add(Tree tree, Finding.Action action) {
    findings.add(new Finding("", "", action, unit.positions.place(tree, line, statementLine)));
  }

  final void add(Tree tree, String kind, String type) {
    add(tree, new Finding.Action(kind, type));
  }

  @Override
  public Void scan(Tree tree, Void unused) {
    if (tree instanceof StatementTree) {
      beginStatement(tree);
    }
    return super.scan(tree, null);
  }

  @Override
  public final Void visitAnnotation(AnnotationTree tree, Void unused) {
    return null;
  }

  @Override
  public final Void visitIf(IfTree tree, Void unused) {
    scan(tree.getCondition(), null);
    if (!Constants.isAlways(unit, tree.getCondition(), false)) {
      scan(tree.getThenStatement(), null);
    }
    if (!Constants.isAlways(unit, tree.getCondition(), true)) {
      scan(tree.getElseStatement(), null);
    }
    return null;
  }

  @Override
  public final Void visitWhileLoop(WhileLoopTree tree, Void unused) {
    loopCondition(tree.getCondition());
    return scan(tree.getStatement(), null);
  }

  @Override
  public final Void visitDoWhileLoop(DoWhileLoopTree tree, Void unused) {
    scan(tree.getStatement(), null);
    loopCondition(tree.getCondition());
    return null;
  }

  @Override
  public final Void visitForLoop(ForLoopTree tree, Void unused) {
    scan(tree.getInitializer(), null);
    loopCondition(tree.getCondition());
    scan(tree.getStatement(), null);
    return scan(tree.getUpdate(), null);
  }

  private void loopCondition(Tree condition) {
    if (condition != null) {
      beginStatement(condition);
      scan(condition, null);
    }
  }
}
