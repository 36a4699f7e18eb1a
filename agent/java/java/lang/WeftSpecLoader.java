package java.lang;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Defines Java spec classes beneath the loader of the class that they describe. */
final class WeftSpecLoader extends ClassLoader {
  private final Map<Integer, Method> predicates = new ConcurrentHashMap<Integer, Method>();

  WeftSpecLoader(ClassLoader parent) {
    super(parent);
  }

  /** The program's own copy of a spec class is left alone. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null)
      return loaded;
    byte[] bytes = specClass(name);
    return bytes == null ? super.loadClass(name, resolve)
                         : defineClass(name, bytes, 0, bytes.length);
  }

  Method predicate(int question) {
    Method method = predicates.get(question);
    if (method == null) {
      method = findPredicate(question);
      method.setAccessible(true);
      predicates.put(question, method);
    }
    return method;
  }

  private static native byte[] specClass(String name);

  private native Method findPredicate(int question);
}
