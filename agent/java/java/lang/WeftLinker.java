package java.lang;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Links method references so that they are counted or guarded, without adding to their class. */
public final class WeftLinker {
  private WeftLinker() {}

  /** Either site may be 0. */
  public static CallSite reference(MethodHandles.Lookup caller, String name, MethodType factoryType,
      MethodType interfaceMethodType, MethodHandle method, MethodType dynamicMethodType, int site,
      int guard) throws LambdaConversionException {
    try {
      MethodType shape = method.type().erase();
      MethodHandle target = method.asFixedArity().asType(shape);
      MethodType leading = shape.insertParameterTypes(0, MethodHandle.class, int.class);
      MethodHandle outer = guard == 0 ? null : caller.findStatic(relay(guard), "call", leading);
      if (site != 0) {
        if (outer != null)
          target = MethodHandles.insertArguments(outer, 0, target, guard);
        outer = caller.findStatic(bridge(shape.toMethodDescriptorString()), "make", leading);
      }
      MethodType capturing = factoryType.erase()
                                 .changeReturnType(factoryType.returnType())
                                 .insertParameterTypes(0, MethodHandle.class, int.class);
      MethodHandle factory = MethodHandles.insertArguments(
          LambdaMetafactory
              .metafactory(caller, name, capturing, interfaceMethodType, outer, dynamicMethodType)
              .getTarget(),
          0, target, site != 0 ? site : guard);
      return new ConstantCallSite(factoryType.parameterCount() == 0
              ? MethodHandles.constant(factoryType.returnType(), factory.invoke())
              : factory.asType(factoryType));
    } catch (Throwable failure) {
      leftUnwoven(site != 0 ? site : guard);
      return LambdaMetafactory.metafactory(
          caller, name, factoryType, interfaceMethodType, method, dynamicMethodType);
    }
  }

  /** The class that weaver/guards/guard_writer.h describes. */
  private static native Class<?> relay(int guard);

  /** The class that weaver/classes/bridge_class.h describes. */
  private static native Class<?> bridge(String shape);

  private static native void leftUnwoven(int site);
}
