import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Prints specs/models/jdk_types.txt: {@code java tools/JdkTypes.java}. */
public class JdkTypes {
  private static final String PACKAGES =
      "(java/(io|lang|lang/reflect|math|net|nio|nio/(channels(/spi)?|charset|file)|security(/\\w+)?"
      + "|sql|text|util|util/(concurrent|concurrent/locks|jar|stream|zip))"
      + "|javax/(crypto(/\\w+)?|net|net/ssl|security/auth(/\\w+)?|sql|sql/rowset))/[^/]+";

  public static void main(String[] args) throws Exception {
    System.out.println("# Written by tools/JdkTypes.java. A line is a public type, its direct");
    System.out.println("# supertypes, and after each | a checked exception and who declares it.");
    Set<String> names = new TreeSet<>();
    Path modules = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
    try (Stream<Path> files = Files.walk(modules)) {
      files.forEach(file -> names.add(file.toString().replaceAll("^/modules/[^/]+/|.class$", "")));
    }
    for (String name : names) {
      if (!name.matches(PACKAGES) || !name.matches(".*/[A-Z][^/]*"))
        continue;
      Class<?> type = Class.forName(name.replace('/', '.'), false, JdkTypes.class.getClassLoader());
      if (!Modifier.isPublic(type.getModifiers()) || type.isAnnotation())
        continue;
      String facts = supertypes(type) + throwers(type);
      if (!facts.isEmpty())
        System.out.println(name + facts);
    }
  }

  private static String supertypes(Class<?> type) {
    List<Class<?>> parents = new ArrayList<>(List.of(type.getInterfaces()));
    if (type.getSuperclass() != null)
      parents.add(0, type.getSuperclass());
    StringBuilder text = new StringBuilder();
    for (Class<?> parent : parents) {
      if (parent == Object.class || parent == java.io.Serializable.class)
        continue;
      text.append(
          Modifier.isPublic(parent.getModifiers()) ? " " + name(parent) : supertypes(parent));
    }
    return text.toString();
  }

  /** Inherited methods are listed too, and `*` stands for all of them. */
  private static String throwers(Class<?> type) {
    List<Executable> members = new ArrayList<>(List.of(type.getConstructors()));
    members.addAll(List.of(type.getMethods()));
    members.removeIf(member -> member.getDeclaringClass() == Object.class);
    Map<String, Set<String>> throwers = new TreeMap<>();
    Set<String> all = new TreeSet<>();
    for (Executable member : members) {
      String name = member instanceof Method ? member.getName() : "<init>";
      all.add(name);
      for (Class<?> thrown : member.getExceptionTypes()) {
        if (RuntimeException.class.isAssignableFrom(thrown))
          continue;
        if (Error.class.isAssignableFrom(thrown))
          continue;
        throwers.computeIfAbsent(name(thrown), key -> new TreeSet<>()).add(name);
      }
    }
    StringBuilder text = new StringBuilder();
    throwers.forEach((thrown, names) -> {
      boolean most = names.size() > 3 && names.size() >= all.size() * 0.9;
      text.append(" | " + thrown + " " + (most ? "*" : String.join(" ", names)));
    });
    return text.toString();
  }

  private static String name(Class<?> type) {
    return type.getName().replace('.', '/');
  }
}
