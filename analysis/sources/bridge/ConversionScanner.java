package weft.sources;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import java.util.Collections;
import javax.lang.model.element.Element;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds the objects that conversions make: boxes and concatenated strings. */
abstract class ConversionScanner extends LineScanner {
  private static final String STRING = "java.lang.String";

  private final TypeMirror resultType;

  ConversionScanner(Unit unit, TypeMirror resultType) {
    super(unit);
    this.resultType = resultType;
  }

  /** Scans an expression whose value must have the type {@code wanted}, if that is known. */
  final void convert(Tree expression, TypeMirror wanted) {
    if (expression == null) {
      return;
    }
    scan(expression, null);
    TypeMirror type = unit.typeOf(expression);
    if (isPrimitive(type) && isReference(wanted)) {
      PrimitiveType narrowed = unboxed(wanted);
      box(expression, narrowed == null ? (PrimitiveType) type : narrowed);
    } else if (isPrimitive(wanted) && isReference(type)) {
      markStart(expression); // Unboxing is a call.
    }
  }

  final void result(Tree expression) {
    convert(expression, resultType);
  }

  @Override
  public final Void visitReturn(ReturnTree tree, Void unused) {
    result(tree.getExpression());
    return null;
  }

  @Override
  public final Void visitVariable(VariableTree tree, Void unused) {
    Element variable = unit.elementOf(tree);
    convert(tree.getInitializer(), variable == null ? null : variable.asType());
    return null;
  }

  @Override
  public final Void visitAssignment(AssignmentTree tree, Void unused) {
    scan(tree.getVariable(), null);
    convert(tree.getExpression(), unit.typeOf(tree.getVariable()));
    return null;
  }

  @Override
  public final Void visitTypeCast(TypeCastTree tree, Void unused) {
    convert(tree.getExpression(), unit.typeOf(tree.getType()));
    return null;
  }

  @Override
  public final Void visitConditionalExpression(ConditionalExpressionTree tree, Void unused) {
    markBranch(tree.getCondition());
    scan(tree.getCondition(), null);
    if (!Constants.isAlways(unit, tree.getCondition(), false)) {
      markBranch(tree.getTrueExpression());
      convert(tree.getTrueExpression(), unit.typeOf(tree));
    }
    if (!Constants.isAlways(unit, tree.getCondition(), true)) {
      markBranch(tree.getFalseExpression());
      convert(tree.getFalseExpression(), unit.typeOf(tree));
    }
    return null;
  }

  @Override
  public final Void visitUnary(UnaryTree tree, Void unused) {
    scan(tree.getExpression(), null);
    if (tree.getKind().name().endsWith("CREMENT")) {
      boxAgain(tree, tree.getExpression());
    }
    return null;
  }

  @Override
  public final Void visitCompoundAssignment(CompoundAssignmentTree tree, Void unused) {
    if (tree.getKind() == Tree.Kind.PLUS_ASSIGNMENT
        && (isString(tree.getVariable()) || isString(tree.getExpression()))) {
      concatenate(tree, tree.getVariable(), tree.getExpression());
    } else {
      super.visitCompoundAssignment(tree, null);
      boxAgain(tree, tree.getVariable());
    }
    return null;
  }

  @Override
  public final Void visitBinary(BinaryTree tree, Void unused) {
    if (Constants.isConstant(unit, tree)) {
      return null;
    }
    if (isString(tree)) {
      concatenate(tree, tree.getLeftOperand(), tree.getRightOperand());
    } else {
      super.visitBinary(tree, null);
    }
    return null;
  }

  private void markBranch(Tree tree) {
    if (Unit.RELEASE > 8) {
      mark(tree);
    }
  }

  private void concatenate(Tree whole, Tree left, Tree right) {
    if (Unit.RELEASE == 8) {
      add(whole, "new", "java.lang.StringBuilder");
    }
    appendOperands(left);
    appendOperands(right);
    add(whole, "concat", STRING);
  }

  private void appendOperands(Tree operand) {
    Tree tree = Constants.unwrap(operand);
    if (tree.getKind() == Tree.Kind.PLUS && isString(tree)) {
      appendOperands(((BinaryTree) tree).getLeftOperand());
      appendOperands(((BinaryTree) tree).getRightOperand());
    } else {
      scan(tree, null);
    }
  }

  private boolean isString(Tree wrapped) {
    Tree tree = Constants.unwrap(wrapped);
    TypeMirror type = unit.typeOf(tree);
    if (type != null) {
      return unit.names.of(type).equals(STRING);
    }
    if (tree.getKind() == Tree.Kind.PLUS) {
      return isString(((BinaryTree) tree).getRightOperand())
          || isString(((BinaryTree) tree).getLeftOperand());
    }
    return tree instanceof LiteralTree && ((LiteralTree) tree).getValue() instanceof String;
  }

  private void boxAgain(Tree update, Tree variable) {
    PrimitiveType type = unboxed(unit.typeOf(variable));
    if (type != null) {
      box(update, type);
    }
  }

  private void box(Tree tree, PrimitiveType type) {
    String box = unit.names.of(unit.types.boxedClass(type).asType());
    markStart(tree);
    add(tree,
        new Finding.Action("factory", box, TypeNames.internal(box), "valueOf",
            TypeNames.descriptor(Collections.singletonList(unit.names.of(type)), box)));
  }

  private PrimitiveType unboxed(TypeMirror type) {
    if (type == null || type.getKind() != TypeKind.DECLARED
        || !unit.names.of(type).matches(
            "java\\.lang\\.(Boolean|Byte|Character|Short|Integer|Long|Float|Double)")) {
      return null;
    }
    return unit.types.unboxedType(type);
  }

  private static boolean isPrimitive(TypeMirror type) {
    return type != null && type.getKind().isPrimitive();
  }

  static boolean isReference(TypeMirror type) {
    return Unit.isKnown(type) && !isPrimitive(type) && type.getKind() != TypeKind.VOID;
  }
}
