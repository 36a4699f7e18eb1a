package weft.sources;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;

/** Constant expressions (JLS 15.29), for which javac writes no code. */
final class Constants {
  private Constants() {}

  static Tree unwrap(Tree tree) {
    return tree instanceof ParenthesizedTree ? unwrap(((ParenthesizedTree) tree).getExpression())
                                             : tree;
  }

  static boolean isConstant(Unit unit, Tree wrapped) {
    Tree tree = unwrap(wrapped);
    if (tree instanceof BinaryTree) {
      return isConstant(unit, ((BinaryTree) tree).getRightOperand())
          && isConstant(unit, ((BinaryTree) tree).getLeftOperand());
    }
    if (tree instanceof UnaryTree) {
      return isConstant(unit, ((UnaryTree) tree).getExpression());
    }
    if (tree instanceof TypeCastTree) {
      Tree type = ((TypeCastTree) tree).getType();
      return (type.getKind() == Tree.Kind.PRIMITIVE_TYPE
                 || unit.names.spelledBy(type).equals("java.lang.String"))
          && isConstant(unit, ((TypeCastTree) tree).getExpression());
    }
    if (tree instanceof ConditionalExpressionTree) {
      ConditionalExpressionTree choice = (ConditionalExpressionTree) tree;
      return isConstant(unit, choice.getCondition()) && isConstant(unit, choice.getTrueExpression())
          && isConstant(unit, choice.getFalseExpression());
    }
    return valueOf(unit, tree) != null;
  }

  /** Whether a condition is a switch such as {@code DEBUG} that always has this value. */
  static boolean isAlways(Unit unit, Tree condition, boolean value) {
    Tree tree = unwrap(condition);
    if (tree.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
      return isAlways(unit, ((UnaryTree) tree).getExpression(), !value);
    }
    if (tree.getKind() == (value ? Tree.Kind.CONDITIONAL_OR : Tree.Kind.CONDITIONAL_AND)) {
      return isAlways(unit, ((BinaryTree) tree).getLeftOperand(), value);
    }
    return Boolean.valueOf(value).equals(valueOf(unit, tree));
  }

  private static Object valueOf(Unit unit, Tree tree) {
    if (tree instanceof LiteralTree) {
      return ((LiteralTree) tree).getValue();
    }
    Element element = unit.elementOf(tree);
    return element instanceof VariableElement ? ((VariableElement) element).getConstantValue()
                                              : null;
  }
}
