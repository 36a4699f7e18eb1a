package weft.sources;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Names the local and anonymous classes in one class's own code. */
final class LocalClasses extends TreeScanner<Void, Void> {
  private final List<ClassTree> found = new ArrayList<>();

  private LocalClasses() {}

  /** Takes javac's names, unless it passed over a class, which shifts the later ones' numbers. */
  static Map<ClassTree, String> name(Unit unit, ClassTree outer, String outerName) {
    LocalClasses scanner = new LocalClasses();
    for (Tree member : outer.getMembers()) {
      if (!(member instanceof ClassTree)) {
        scanner.scan(member, null);
      }
    }
    Map<ClassTree, String> given = new HashMap<>();
    Map<ClassTree, String> counted = new HashMap<>();
    Map<String, Integer> namesakes = new HashMap<>();
    for (ClassTree local : scanner.found) {
      String simpleName = local.getSimpleName().toString();
      counted.put(
          local, outerName + "$" + namesakes.merge(simpleName, 1, Integer::sum) + simpleName);
      Element element = unit.elementOf(local);
      if (element instanceof TypeElement) {
        String name = unit.elements.getBinaryName((TypeElement) element).toString();
        if (name.startsWith(outerName + "$")) {
          given.put(local, name);
        }
      }
    }
    return given.size() == counted.size() ? given : counted;
  }

  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    found.add(tree);
    return null;
  }

  /** javac checks plain arguments first, then the receiver, and lambdas last. */
  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
    List<ExpressionTree> lambdas = new ArrayList<>();
    for (ExpressionTree argument : tree.getArguments()) {
      if (argument.getKind() == Tree.Kind.LAMBDA_EXPRESSION) {
        lambdas.add(argument);
      } else {
        scan(argument, null);
      }
    }
    scan(tree.getMethodSelect(), null);
    return scan(lambdas, null);
  }
}
