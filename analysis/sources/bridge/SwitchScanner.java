package weft.sources;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import javax.lang.model.type.TypeMirror;

/** Follows the results of switch expressions, whose trees JDK 8's API cannot name. */
abstract class SwitchScanner extends ConversionScanner {
  private TypeMirror switchType;
  /** The expression after the arrow of the case being scanned. */
  private Tree ruleResult;

  SwitchScanner(Unit unit, TypeMirror resultType) {
    super(unit, resultType);
  }

  @Override
  public final Void scan(Tree tree, Void unused) {
    if (tree == null) {
      return null;
    }
    if (tree == ruleResult) {
      ruleResult = null;
      beginImplicitStatement(tree);
      convert(tree, switchType);
    } else if (tree.getKind().name().equals("YIELD")) {
      beginImplicitStatement(tree);
      convert(child(tree, "getValue"), switchType);
    } else if (tree.getKind().name().equals("SWITCH_EXPRESSION")) {
      TypeMirror outer = switchType;
      switchType = unit.typeOf(tree);
      super.scan(tree, null);
      switchType = outer;
    } else {
      super.scan(tree, null);
    }
    return null;
  }

  @Override
  public final Void visitCase(CaseTree tree, Void unused) {
    Tree body = tree.getStatements() == null ? child(tree, "getBody") : null;
    ruleResult = body instanceof ExpressionTree ? body : null;
    return super.visitCase(tree, null);
  }

  private static Tree child(Tree tree, String getter) {
    try {
      return (Tree) tree.getKind().asInterface().getMethod(getter).invoke(tree);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
