package weft.sources;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds the creations and calls in the code of one method. */
final class CodeScanner extends SwitchScanner {
  private final ClassScanner owner;
  private final Lambdas lambdas;
  private boolean callsOtherConstructor;

  /** Lambdas in this code are named after {@code method}. */
  CodeScanner(ClassScanner owner, String method, TypeMirror resultType) {
    super(owner.unit, resultType);
    this.owner = owner;
    lambdas = new Lambdas(owner, this, method);
  }

  boolean callsOtherConstructor() {
    return callsOtherConstructor;
  }

  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    owner.scanLocal(tree);
    return null;
  }

  @Override
  public Void visitLambdaExpression(LambdaExpressionTree tree, Void unused) {
    lambdas.scan(tree);
    return null;
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
    lambdas.scan(tree);
    return null;
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Void unused) {
    ClassTree body = tree.getClassBody();
    add(tree, "new",
        body == null ? unit.names.spelledBy(tree.getIdentifier()) : owner.nameOf(body));
    scan(tree.getEnclosingExpression(), null);
    arguments(tree, unit.elementOf(tree), null, tree.getArguments());
    if (body != null) {
      owner.scanLocal(body);
    }
    return null;
  }

  @Override
  public Void visitNewArray(NewArrayTree tree, Void unused) {
    scan(tree.getDimensions(), null);
    int sized = tree.getDimensions().size();
    TypeMirror type = unit.typeOf(tree);
    StringBuilder name = new StringBuilder();
    if (tree.getType() == null) {
      name.append(unit.names.of(type));
    } else {
      name.append(unit.names.spelledBy(tree.getType()));
      for (int i = Math.max(1, sized); i > 0; i--) {
        name.append("[]");
      }
    }
    add(tree, sized > 1 ? "multi-array" : "array", name.toString());
    if (tree.getInitializers() != null) {
      tree.getInitializers().forEach(element -> convert(element, componentOf(type)));
    }
    return null;
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
    ExpressionTree select = tree.getMethodSelect();
    callsOtherConstructor |=
        select.getKind() == Tree.Kind.IDENTIFIER && select.toString().equals("this");
    scan(select, null);
    Element callee = unit.elementOf(select);
    arguments(tree, callee, unit.typeOf(select), tree.getArguments());
    mark(tree);
    if (callee instanceof ExecutableElement
        && isReference(((ExecutableElement) callee).getReturnType())) {
      // A call names its receiver's class, unless the method is Object's own.
      TypeMirror receiver = select instanceof MemberSelectTree
          ? unit.typeOf(((MemberSelectTree) select).getExpression())
          : null;
      String declaring = unit.names.of(callee.getEnclosingElement().asType());
      boolean onArray = receiver != null && receiver.getKind() == TypeKind.ARRAY;
      boolean declared = receiver == null || !onArray && declaring.equals("java.lang.Object");
      ExecutableElement method = (ExecutableElement) callee;
      add(tree,
          new Finding.Action("factory", unit.names.of(method.getReturnType()),
              TypeNames.internal(declared ? declaring : unit.names.of(receiver)),
              method.getSimpleName().toString(), unit.names.descriptor(method)));
    }
    return null;
  }

  @Override
  public Void visitEnhancedForLoop(EnhancedForLoopTree tree, Void unused) {
    beginImplicitStatement(tree.getExpression());
    scan(tree.getExpression(), null);
    TypeMirror type = unit.typeOf(tree.getExpression());
    if (type != null && type.getKind() != TypeKind.ARRAY) {
      markStart(tree.getExpression());
      add(tree.getExpression(),
          new Finding.Action("factory", "java.util.Iterator",
              TypeNames.internal(unit.names.of(type)), "iterator", "()Ljava/util/Iterator;"));
    }
    return scan(tree.getStatement(), null);
  }

  @Override
  public Void visitAssert(AssertTree tree, Void unused) {
    if (!Constants.isAlways(unit, tree.getCondition(), true)) {
      scan(tree.getCondition(), null);
      add(tree, "new", "java.lang.AssertionError");
      scan(tree.getDetail(), null);
    }
    return null;
  }

  /** {@code signature} is the callee's type with this call's type arguments, if known. */
  private void arguments(
      Tree call, Element callee, TypeMirror signature, List<? extends ExpressionTree> arguments) {
    if (!(callee instanceof ExecutableElement)) {
      scan(arguments, null);
      return;
    }
    List<? extends TypeMirror> parameters =
        ((ExecutableType) (signature instanceof ExecutableType ? signature : callee.asType()))
            .getParameterTypes();
    int last = parameters.size() - 1;
    boolean packs = ((ExecutableElement) callee).isVarArgs() && last >= 0
        && (arguments.size() != parameters.size()
            || !isArrayFor(arguments.get(last), parameters.get(last)));
    int fixed = Math.min(packs ? last : parameters.size(), arguments.size());
    for (int i = 0; i < fixed; i++) {
      convert(arguments.get(i), parameters.get(i));
    }
    if (packs) {
      add(call, "array", unit.names.of(parameters.get(last)));
    }
    for (ExpressionTree argument : arguments.subList(fixed, arguments.size())) {
      convert(argument, packs ? componentOf(parameters.get(last)) : null);
    }
  }

  private boolean isArrayFor(Tree argument, TypeMirror parameter) {
    TypeMirror type = unit.typeOf(argument);
    return type != null
        && unit.types.isAssignable(unit.types.erasure(type), unit.types.erasure(parameter));
  }

  private static TypeMirror componentOf(TypeMirror array) {
    return array instanceof ArrayType ? ((ArrayType) array).getComponentType() : null;
  }
}
