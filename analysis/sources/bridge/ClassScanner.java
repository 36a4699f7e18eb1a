package weft.sources;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;

/** Shares out one class's code among the methods that javac would make. */
final class ClassScanner {
  final Unit unit;
  /** The class's lambda bodies, which javac turns into methods after all the others. */
  final List<Finding> inLambdas = new ArrayList<>();

  private final ClassTree tree;
  private final String name;
  private final Element element;
  private final Map<ClassTree, String> localNames;
  private final List<Finding> findings = new ArrayList<>();
  private int lambdas;

  private ClassScanner(Unit unit, ClassTree tree, String name) {
    this.unit = unit;
    this.tree = tree;
    this.name = name;
    element = unit.elementOf(tree);
    localNames = LocalClasses.name(unit, tree, name);
  }

  static void scanUnit(Unit unit) {
    for (Tree declaration : unit.root.getTypeDecls()) {
      if (declaration instanceof ClassTree) {
        ClassTree type = (ClassTree) declaration;
        new ClassScanner(unit, type, unit.names.packagePrefix() + type.getSimpleName()).scan();
      }
    }
  }

  /** Scans a local or anonymous class of this one's code. */
  void scanLocal(ClassTree local) {
    new ClassScanner(unit, local, nameOf(local)).scan();
  }

  String nameOf(ClassTree local) {
    return localNames.get(local);
  }

  String nextLambda(String method) {
    String stem = method.equals("<init>") ? "new" : method.equals("<clinit>") ? "static" : method;
    return "lambda$" + stem + "$" + lambdas++;
  }

  private void scan() {
    unit.source.classes.put(name, findings);
    CodeScanner statics = new CodeScanner(this, "<clinit>", null);
    CodeScanner fields = new CodeScanner(this, "<init>", null);
    List<String> initialisingConstructors = new ArrayList<>();
    if (tree.getKind() == Tree.Kind.ENUM && tree.getSimpleName().length() > 0) {
      addEnumMembers();
    }
    for (Tree member : tree.getMembers()) {
      if (member instanceof ClassTree) {
        ClassTree nested = (ClassTree) member;
        new ClassScanner(unit, nested, name + "$" + nested.getSimpleName()).scan();
      } else if (member instanceof MethodTree) {
        scanMethod((MethodTree) member, initialisingConstructors);
      } else if (member instanceof VariableTree) {
        CodeScanner code = isStatic(member) ? statics : fields;
        code.beginImplicitStatement(member);
        code.visitVariable((VariableTree) member, null);
      } else {
        (isStatic(member) ? statics : fields).scan(member, null);
      }
    }
    if (initialisingConstructors.isEmpty()) {
      initialisingConstructors.add("()V");
    }
    for (String descriptor : initialisingConstructors) {
      fields.addTo(findings, "<init>", descriptor);
    }
    statics.addTo(findings, "<clinit>", "()V");
    findings.addAll(inLambdas);
  }

  private void scanMethod(MethodTree method, List<String> initialisingConstructors) {
    boolean constructor = method.getReturnType() == null;
    List<String> parameters = constructor ? hiddenParameters() : new ArrayList<>();
    method.getParameters().forEach(p -> parameters.add(unit.names.spelledBy(p.getType())));
    String descriptor = TypeNames.descriptor(
        parameters, constructor ? "void" : unit.names.spelledBy(method.getReturnType()));
    Element symbol = unit.elementOf(method);
    String methodName = method.getName().toString();
    CodeScanner code = new CodeScanner(this, methodName,
        symbol instanceof ExecutableElement ? ((ExecutableElement) symbol).getReturnType() : null);
    code.scan(method.getBody(), null);
    code.addTo(findings, methodName, descriptor);
    if (constructor && !code.callsOtherConstructor()) {
      initialisingConstructors.add(descriptor);
    }
  }

  private List<String> hiddenParameters() {
    List<String> parameters = new ArrayList<>();
    if (tree.getKind() == Tree.Kind.ENUM) {
      Collections.addAll(parameters, "java.lang.String", "int");
    } else if (element instanceof TypeElement) {
      DeclaredType type = (DeclaredType) element.asType();
      if (Unit.isKnown(type.getEnclosingType())) {
        parameters.add(unit.names.of(type.getEnclosingType()));
      }
    }
    return parameters;
  }

  /** An enum keeps its constants in an array, which {@code values()} clones. */
  private void addEnumMembers() {
    String array = name + "[]";
    String descriptor = TypeNames.descriptor(Collections.emptyList(), array);
    int line = unit.positions.lineOf(tree);
    Finding.Place place = unit.positions.place(tree, line, line);
    place.text = "enum " + tree.getSimpleName();
    Finding.Action clone = new Finding.Action(
        "factory", array, TypeNames.internal(array), "clone", "()Ljava/lang/Object;");
    findings.add(new Finding("values", descriptor, clone, place));
    Finding creation =
        new Finding("$values", descriptor, new Finding.Action("array", array), place);
    findings.add(Unit.RELEASE >= 15 ? creation : creation.in("<clinit>", "()V"));
  }

  private boolean isStatic(Tree member) {
    if (member instanceof BlockTree) {
      return ((BlockTree) member).isStatic();
    }
    return tree.getKind() == Tree.Kind.INTERFACE || tree.getKind() == Tree.Kind.ANNOTATION_TYPE
        || member instanceof VariableTree
        && ((VariableTree) member).getModifiers().getFlags().contains(Modifier.STATIC);
  }
}
