package weft.sources;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** The lambdas and method references of one method, and the methods that javac makes of them. */
final class Lambdas {
  private final ClassScanner owner;
  private final Unit unit;
  private final CodeScanner outer;
  private final String method;

  Lambdas(ClassScanner owner, CodeScanner outer, String method) {
    this.owner = owner;
    this.unit = owner.unit;
    this.outer = outer;
    this.method = method;
  }

  void scan(LambdaExpressionTree tree) {
    Captures captures = new Captures(unit, tree);
    if (captures.any()) {
      outer.add(tree, "lambda", unit.names.of(unit.typeOf(tree)));
    }
    List<String> parameters = new ArrayList<>();
    captures.variables.forEach(variable -> parameters.add(unit.names.of(variable.asType())));
    for (VariableTree parameter : tree.getParameters()) {
      Element element = unit.elementOf(parameter);
      parameters.add(unit.names.of(element == null ? null : element.asType()));
    }
    ExecutableType function = functionOf(tree);
    TypeMirror result = function == null ? null : function.getReturnType();
    // Older compilers number a lambda after those inside it, and JDK 8 names those after no method.
    String name = Unit.RELEASE >= 23 ? owner.nextLambda(method) : null;
    CodeScanner body = new CodeScanner(owner, Unit.RELEASE == 8 ? "null" : method, result);
    if (tree.getBody() instanceof BlockTree) {
      body.scan(tree.getBody(), null);
    } else {
      body.beginImplicitStatement(tree.getBody());
      body.result(tree.getBody());
    }
    body.addTo(owner.inLambdas, name == null ? owner.nextLambda(method) : name,
        TypeNames.descriptor(parameters, unit.names.of(result)));
  }

  /** A reference that a method handle cannot express becomes a lambda. */
  void scan(MemberReferenceTree tree) {
    Tree qualifier = tree.getQualifierExpression();
    ExecutableType function = functionOf(tree);
    String packed = packedArguments(tree, function);
    CodeScanner body = new CodeScanner(owner, method, null);
    body.beginImplicitStatement(tree);
    boolean becomesLambda = packed != null || qualifier.toString().matches("(.*\\.)?super");
    if (tree.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
      String type = unit.names.spelledBy(qualifier);
      boolean array = type.endsWith("[]");
      if (Captures.isInner(unit.typeOf(qualifier))) {
        becomesLambda = true;
        outer.add(tree, "lambda", unit.names.of(unit.typeOf(tree)));
      }
      becomesLambda |= array;
      if (becomesLambda) {
        body.add(tree, array ? "array" : "new", type);
      } else {
        outer.add(tree, "lambda", type);
      }
    } else if (!isType(qualifier)) {
      outer.scan(qualifier, null);
      if (!qualifier.toString().matches("(.*\\.)?(this|super)")) {
        outer.markStart(tree); // The receiver's null check is a call.
      }
      outer.add(tree, "lambda", unit.names.of(unit.typeOf(tree)));
    }
    if (packed != null) {
      body.add(tree, "array", packed);
    }
    if (becomesLambda) {
      body.addTo(owner.inLambdas, owner.nextLambda(method), descriptorOf(function));
    }
  }

  /** The array in which a reference's arguments go to a method of variable arity, or null. */
  private String packedArguments(MemberReferenceTree tree, ExecutableType function) {
    Element target = unit.elementOf(tree);
    if (function == null || !(target instanceof ExecutableElement)
        || !((ExecutableElement) target).isVarArgs()) {
      return null;
    }
    List<? extends TypeMirror> given = function.getParameterTypes();
    List<? extends Element> declared = ((ExecutableElement) target).getParameters();
    return !given.isEmpty() && given.get(given.size() - 1).getKind() == TypeKind.ARRAY
        ? null
        : unit.names.of(declared.get(declared.size() - 1).asType());
  }

  private String descriptorOf(ExecutableType function) {
    List<String> parameters = new ArrayList<>();
    if (function == null) {
      return TypeNames.descriptor(parameters, TypeNames.UNKNOWN);
    }
    function.getParameterTypes().forEach(type -> parameters.add(unit.names.of(type)));
    return TypeNames.descriptor(parameters, unit.names.of(function.getReturnType()));
  }

  private boolean isType(Tree tree) {
    switch (tree.getKind()) {
      case IDENTIFIER:
      case MEMBER_SELECT:
        Element element = unit.elementOf(tree);
        return element == null ? tree.toString().matches("(.*\\.)?\\p{Lu}[^.]*\\p{Ll}[^.]*")
                               : element.getKind().isClass() || element.getKind().isInterface()
                || element.getKind().name().equals("TYPE_PARAMETER");
      default:
        return tree.getKind().name().endsWith("_TYPE");
    }
  }

  /** The type of the functional interface's method, or null if that is not known. */
  private ExecutableType functionOf(Tree function) {
    TypeMirror type = unit.typeOf(function);
    if (type == null || type.getKind() != TypeKind.DECLARED) {
      return null;
    }
    TypeElement declaration = (TypeElement) unit.types.asElement(type);
    for (ExecutableElement member :
        ElementFilter.methodsIn(unit.elements.getAllMembers(declaration))) {
      if (member.getModifiers().contains(Modifier.ABSTRACT)
          && !member.toString().matches("equals\\(java.lang.Object\\)|(hashCode|toString)\\(\\)")) {
        return (ExecutableType) unit.types.asMemberOf((DeclaredType) type, member);
      }
    }
    return null;
  }
}
