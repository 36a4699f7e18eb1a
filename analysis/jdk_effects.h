#ifndef WEFT_ANALYSIS_JDK_EFFECTS_H_
#define WEFT_ANALYSIS_JDK_EFFECTS_H_

#include <cstdint>
#include <string_view>

#include "classfile/constant_pool.h"

// What well-known methods of the JDK do with a reference that is passed to them.
namespace weft {

enum class Effect : uint8_t {
  kUnknown,
  kReads,  // It keeps no reference to the object.
  kKeeps,  // It puts the reference in its receiver.
};

// Stands for the class of any iterator that a JDK collection makes.
inline constexpr std::string_view kJdkIterator = "java/util/Iterator";

// `exact_class` is the class of the object passed, or empty if that is not known.
Effect EffectOnReceiver(const classfile::MemberRef& callee, std::string_view exact_class);
Effect EffectOnArgument(const classfile::MemberRef& callee, std::string_view exact_class);

// Whether `toString`, `equals` and `hashCode` of this class keep no reference to the object.
bool IsPlainValue(std::string_view exact_class);

// Whether a call that only reads an object may have it as its result.
bool MayComeBack(const classfile::MemberRef& callee, std::string_view exact_class);

}  // namespace weft

#endif  // WEFT_ANALYSIS_JDK_EFFECTS_H_
