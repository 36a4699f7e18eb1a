import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;

/** Runs each public static method without parameters of a class, and prints those that throw. */
public class Cases {
  public static void main(String[] args) throws Exception {
    Method[] methods = Class.forName(args[0]).getDeclaredMethods();
    Arrays.sort(methods, Comparator.comparing(Method::getName));
    for (Method method : methods) {
      if (!Modifier.isPublic(method.getModifiers()) || method.getParameterCount() > 0)
        continue;
      try {
        method.invoke(null);
      } catch (InvocationTargetException thrown) {
        System.out.println(method.getName() + " " + thrown.getCause().getClass().getName());
      }
    }
  }
}
