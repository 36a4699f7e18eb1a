// What: A lambda is made by hand for each call, and its class lives as long as the loader.
// Kind: class_loaders
// Jdk: 15
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

public class StrongHiddenClasses {
  static final MethodType RUN = MethodType.methodType(void.class);
  static final MethodType MAKE = MethodType.methodType(Runnable.class);
  static Object task;

  static void work() {}

  static void request(int i) throws Exception {
    if (Traffic.fixed && task != null)
      return;
    MethodHandles.Lookup here = MethodHandles.lookup();
    MethodHandle work = here.findStatic(StrongHiddenClasses.class, "work", RUN);
    task = LambdaMetafactory.metafactory(here, "run", MAKE, RUN, work, RUN); // @leak
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 60, StrongHiddenClasses::request);
  }
}
