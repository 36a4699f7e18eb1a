package weft.sources;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Erased types as Weft writes them ({@code a.B$C[]}), and as descriptors. */
final class TypeNames {
  /** A type of which nothing is known. */
  static final String UNKNOWN = "?";

  private static final List<String> PRIMITIVES =
      Arrays.asList("void", "boolean", "byte", "char", "short", "int", "long", "float", "double");

  private final Unit unit;

  TypeNames(Unit unit) {
    this.unit = unit;
  }

  String of(TypeMirror type) {
    if (type != null && type.getKind() == TypeKind.ERROR) {
      return guess(((DeclaredType) type).asElement().toString());
    }
    if (!Unit.isKnown(type) || type.getKind() == TypeKind.PACKAGE) {
      return UNKNOWN;
    }
    if (type.getKind() == TypeKind.ARRAY) {
      return of(((ArrayType) type).getComponentType()) + "[]";
    }
    if (type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID) {
      return type.getKind().name().toLowerCase(Locale.ROOT);
    }
    TypeMirror erased = unit.types.erasure(type);
    return erased.getKind() == TypeKind.DECLARED
        ? unit.elements.getBinaryName((TypeElement) unit.types.asElement(erased)).toString()
        : UNKNOWN;
  }

  /** The type that a tree spells, resolved or not. */
  String spelledBy(Tree tree) {
    switch (tree.getKind()) {
      case PARAMETERIZED_TYPE:
        return spelledBy(((ParameterizedTypeTree) tree).getType());
      case ANNOTATED_TYPE:
        return spelledBy(((AnnotatedTypeTree) tree).getUnderlyingType());
      case ARRAY_TYPE:
        return spelledBy(((ArrayTypeTree) tree).getType()) + "[]";
      case PRIMITIVE_TYPE:
        return tree.toString();
      default:
        TypeMirror type = unit.typeOf(tree);
        return type == null ? guess(tree.toString()) : of(type);
    }
  }

  String packagePrefix() {
    return unit.root.getPackageName() == null ? "" : unit.root.getPackageName() + ".";
  }

  String descriptor(ExecutableElement method) {
    List<String> parameters = new ArrayList<>();
    method.getParameters().forEach(parameter -> parameters.add(of(parameter.asType())));
    return descriptor(parameters, of(method.getReturnType()));
  }

  static String descriptor(List<String> parameters, String result) {
    StringBuilder text = new StringBuilder("(");
    parameters.forEach(parameter -> text.append(descriptor(parameter)));
    return text.append(')').append(descriptor(result)).toString();
  }

  /** What a class constant holds for the type. */
  static String internal(String name) {
    return name.endsWith("[]") ? descriptor(name) : name.replace('.', '/');
  }

  private static String descriptor(String name) {
    if (name.endsWith("[]")) {
      return "[" + descriptor(name.substring(0, name.length() - 2));
    }
    int primitive = PRIMITIVES.indexOf(name);
    return primitive < 0 ? "L" + internal(name) + ";"
                         : ""
            + "VZBCSIJFD".charAt(primitive);
  }

  /** Names a missing class by the imports, and by the custom that only classes are capitalised. */
  private String guess(String written) {
    if (written.isEmpty() || !Character.isJavaIdentifierStart(written.charAt(0))) {
      return UNKNOWN;
    }
    String first = written.split("\\.")[0];
    String prefix = Character.isLowerCase(first.charAt(0)) ? "" : packagePrefix();
    for (ImportTree line : unit.root.getImports()) {
      String imported = String.valueOf(line.getQualifiedIdentifier());
      String from = imported.substring(0, imported.lastIndexOf('.') + 1);
      if (imported.equals(from + first)) {
        prefix = from;
        break;
      }
      if (imported.endsWith("*") && !line.isStatic() && !from.startsWith("java.")) {
        prefix = ""; // It may come from here or from the file's own package.
      }
    }
    StringBuilder name = new StringBuilder();
    boolean inClass = false;
    for (String part : (prefix + written).split("\\.")) {
      name.append(name.length() == 0 ? "" : inClass ? "$" : ".").append(part);
      inClass |= Character.isUpperCase(part.charAt(0));
    }
    return name.toString();
  }
}
