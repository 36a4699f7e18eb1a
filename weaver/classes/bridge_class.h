#ifndef WEFT_WEAVER_CLASSES_BRIDGE_CLASS_H_
#define WEFT_WEAVER_CLASSES_BRIDGE_CLASS_H_

#include <string>
#include <string_view>

namespace weft {

// The bytes of a class through which `Foo::new` reaches the hooks, for constructors of one erased
// shape such as `(Ljava/lang/Object;I)Ljava/lang/Object;`. Its one method is
//
//   public static Object make(MethodHandle constructor, int id, ...the constructor's parameters)
//
// The annotations, given as descriptors, hide it from stack traces and have it inlined.
std::string BridgeClass(std::string_view name, std::string_view shape,
                        std::initializer_list<std::string_view> annotations);

}  // namespace weft

#endif  // WEFT_WEAVER_CLASSES_BRIDGE_CLASS_H_
