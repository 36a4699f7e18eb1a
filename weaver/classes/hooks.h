#ifndef WEFT_WEAVER_CLASSES_HOOKS_H_
#define WEFT_WEAVER_CLASSES_HOOKS_H_

#include <string_view>

#include "classfile/constant_pool.h"

// The static methods that woven code calls. They live in `java.lang`, which every class loader
// delegates and every module reads. The last argument of each is the site's id.
namespace weft::hooks {

inline constexpr std::string_view kClass = "java/lang/WeftHooks";
// Of the classes that woven code calls, and of all that Weft defines in `java.lang`.
inline constexpr std::string_view kPrefix = "java/lang/Weft";

// (object): a new instance of the site's one class.
inline constexpr classfile::MemberRef kObject{kClass, "object", "(Ljava/lang/Object;I)V"};
// The same, but the JIT never takes the site's cell for a constant. For code that outlasts a
// detach.
inline constexpr classfile::MemberRef kObjectApart{kClass, "objectApart", "(Ljava/lang/Object;I)V"};
// (array, length)
inline constexpr classfile::MemberRef kArray{kClass, "array", "(Ljava/lang/Object;II)V"};
// (array, dimensions): each dimension has an id of its own, counted up from the site's.
inline constexpr classfile::MemberRef kMultiArray{kClass, "multiArray", "(Ljava/lang/Object;II)V"};
// ([receiver,] result): a call's result of the site's one class, which may not be new.
inline constexpr classfile::MemberRef kValue{kClass, "value", "(Ljava/lang/Object;I)V"};
inline constexpr classfile::MemberRef kValueOfReceiver{kClass, "value",
                                                       "(Ljava/lang/Object;Ljava/lang/Object;I)V"};
// ([receiver,] result): a call's result of any class, which may not be new.
inline constexpr classfile::MemberRef kResult{kClass, "result", "(Ljava/lang/Object;I)V"};
inline constexpr classfile::MemberRef kResultOfReceiver{kClass, "result",
                                                        "(Ljava/lang/Object;Ljava/lang/Object;I)V"};

// Stands in for `LambdaMetafactory.metafactory` at a `Foo::new` or a guarded method reference. It
// takes the site's id and then the guard's, either of which may be 0.
inline constexpr classfile::MemberRef kReference{
    "java/lang/WeftLinker", "reference",
    "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
    "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;II)"
    "Ljava/lang/invoke/CallSite;"};
inline constexpr std::string_view kHandleType = "Ljava/lang/invoke/MethodHandle;";

}  // namespace weft::hooks

#endif  // WEFT_WEAVER_CLASSES_HOOKS_H_
