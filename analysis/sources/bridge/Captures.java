package weft.sources;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** What a lambda takes from its surroundings. With nothing, it is not a new object each time. */
final class Captures extends TreeScanner<Void, Void> {
  /** In order of first use. */
  final Set<Element> variables = new LinkedHashSet<>();

  private final Unit unit;
  private final Set<Element> declared = new HashSet<>();
  private boolean usesThis;

  Captures(Unit unit, Tree lambda) {
    this.unit = unit;
    scan(lambda, null);
  }

  boolean any() {
    return usesThis || !variables.isEmpty();
  }

  static boolean isInner(TypeMirror type) {
    return type instanceof DeclaredType && Unit.isKnown(((DeclaredType) type).getEnclosingType());
  }

  @Override
  public Void visitVariable(VariableTree tree, Void unused) {
    declared.add(unit.elementOf(tree));
    return scan(tree.getInitializer(), null);
  }

  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    // A class in a lambda has a `this` of its own, and needs the outer one only if it is inner.
    boolean before = usesThis;
    super.visitClass(tree, null);
    Element element = unit.elementOf(tree);
    usesThis = before || element != null && isInner(element.asType());
    return null;
  }

  @Override
  public Void visitMethod(MethodTree tree, Void unused) {
    scan(tree.getParameters(), null);
    return scan(tree.getBody(), null);
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Void unused) {
    usesThis |= tree.getEnclosingExpression() == null && isInner(unit.typeOf(tree));
    return super.visitNewClass(tree, null);
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
    usesThis |= isSelf(tree.getIdentifier());
    return super.visitMemberSelect(tree, null);
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void unused) {
    usesThis |= isSelf(tree.getName());
    Element element = unit.elementOf(tree);
    if (element == null
        || element instanceof VariableElement
            && ((VariableElement) element).getConstantValue() != null) {
      return null;
    }
    if (element.getKind().isField() || element.getKind() == ElementKind.METHOD) {
      usesThis |= !element.getModifiers().contains(Modifier.STATIC);
    } else if (element instanceof VariableElement && !declared.contains(element)) {
      variables.add(element);
    }
    return null;
  }

  static boolean isSelf(Name name) {
    return name.contentEquals("this") || name.contentEquals("super");
  }
}
