package weft.sources;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What javac knows about the trees of one file. What it could not resolve is null. */
final class Unit {
  /** The running javac's release, on which some of its output depends. */
  static final int RELEASE = SourceVersion.latest().ordinal();

  final CompilationUnitTree root;
  final Source source;
  final Elements elements;
  final Types types;
  final Positions positions;
  final TypeNames names;

  private final Trees trees;
  private final TreePath rootPath;

  Unit(JavacTask task, CompilationUnitTree root, Source source) {
    this.root = root;
    this.source = source;
    elements = task.getElements();
    types = task.getTypes();
    trees = Trees.instance(task);
    rootPath = new TreePath(root);
    positions = new Positions(trees.getSourcePositions(), root, source.text);
    names = new TypeNames(this);
  }

  TypeMirror typeOf(Tree tree) {
    TypeMirror type = trees.getTypeMirror(new TreePath(rootPath, tree));
    return isKnown(type) ? type : null;
  }

  Element elementOf(Tree tree) {
    Element element = trees.getElement(new TreePath(rootPath, tree));
    boolean missing = element == null || element.asType() == null
        || element.getKind().isClass() && !isKnown(element.asType());
    return missing ? null : element;
  }

  static boolean isKnown(TypeMirror type) {
    return type != null && type.getKind() != TypeKind.ERROR && type.getKind() != TypeKind.OTHER
        && type.getKind() != TypeKind.NONE;
  }
}
