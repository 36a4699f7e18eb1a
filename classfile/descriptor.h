#ifndef WEFT_CLASSFILE_DESCRIPTOR_H_
#define WEFT_CLASSFILE_DESCRIPTOR_H_

#include <string>
#include <string_view>

#include "absl/container/inlined_vector.h"

// Names and descriptors, JVMS 4.2 and 4.3. Malformed text gives some answer, never a crash.
namespace weft::classfile {

constexpr bool IsReference(std::string_view type) {
  return type.starts_with('L') || type.starts_with('[');
}

// The stack or local slots of a value whose descriptor starts with `first`.
constexpr int SlotsOf(char first) {
  if (first == 'V') return 0;
  return first == 'J' || first == 'D' ? 2 : 1;
}
constexpr int SlotsOf(std::string_view type) { return type.empty() ? 0 : SlotsOf(type.front()); }

absl::InlinedVector<std::string_view, 8> ParameterTypes(std::string_view method_descriptor);

struct CallShape {
  int parameter_slots = 0;  // Without the receiver.
  std::string_view result;
};
CallShape ShapeOf(std::string_view method_descriptor);

// What a class constant holds for a reference type: `La/B;` gives `a/B`, and `[I` stays.
std::string_view ClassNameOf(std::string_view type);
// The inverse of `ClassNameOf`.
std::string DescriptorOf(std::string_view class_name);
// `a/b/C` gives `a/b`, and a class of the unnamed package gives nothing.
std::string_view PackageOf(std::string_view class_name);
// The array type that a `newarray` operand makes, or empty.
std::string_view PrimitiveArrayType(int operand);

// Modified UTF-8 as well-formed UTF-8. What has no such form becomes U+FFFD.
std::string ToUtf8(std::string_view modified);
// The other way, for well-formed UTF-8.
std::string ToModifiedUtf8(std::string_view text);

// A class constant as Java writes it, in UTF-8: `a.B$C`, `byte[]`.
std::string JavaName(std::string_view class_name);
// The same for a descriptor, which may be a primitive's.
std::string JavaType(std::string_view descriptor);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_DESCRIPTOR_H_
