package java.lang;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Links {@code Foo::new} so that its objects are counted, without adding a method to its class. */
public final class WeftLinker {
  private WeftLinker() {}

  public static CallSite constructorReference(MethodHandles.Lookup caller, String name,
      MethodType factoryType, MethodType interfaceMethodType, MethodHandle constructor,
      MethodType dynamicMethodType, int site) throws LambdaConversionException {
    try {
      MethodType shape = constructor.type().erase();
      MethodHandle make = caller.findStatic(bridge(shape.toMethodDescriptorString()), "make",
          shape.insertParameterTypes(0, MethodHandle.class, int.class));
      MethodType capturing = factoryType.appendParameterTypes(MethodHandle.class, int.class);
      Object function =
          LambdaMetafactory
              .metafactory(caller, name, capturing, interfaceMethodType, make, dynamicMethodType)
              .getTarget()
              .invoke(constructor.asFixedArity().asType(shape), site);
      return new ConstantCallSite(MethodHandles.constant(factoryType.returnType(), function));
    } catch (Throwable failure) {
      leftUnwoven(site);
      return LambdaMetafactory.metafactory(
          caller, name, factoryType, interfaceMethodType, constructor, dynamicMethodType);
    }
  }

  /** The class that weaver/bridge_class.h describes. */
  private static native Class<?> bridge(String shape);

  private static native void leftUnwoven(int site);
}
