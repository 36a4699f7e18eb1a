#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_TEXT_VALUES_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_TEXT_VALUES_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "analysis/check/symbolic/state/heap.h"

// What the methods of `String` make of constants.
namespace weft::check {

inline constexpr size_t kLongestText = 1024;

// What `String.valueOf` would make of a value whose type has this descriptor.
std::optional<std::string> TextOf(const Node& node, std::string_view type);

// The text that a pure call gives, if it is known. `operands` start with the receiver, unless the
// call is static or constructs it.
std::optional<std::string> TextOfCall(const Heap& heap, const classfile::MemberRef& callee,
                                      std::span<const NodeId> operands);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_TEXT_VALUES_H_
