#ifndef WEFT_ANALYSIS_SITES_CONSTRUCTIONS_H_
#define WEFT_ANALYSIS_SITES_CONSTRUCTIONS_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/code.h"

namespace weft {

// A constructor call that completes a `new`. Calls to `super(...)` and `this(...)` are none, and a
// `new` may have several, on different paths. Both members are positions of instructions.
struct Construction {
  uint16_t allocation = 0;
  uint16_t call = 0;
  bool left_on_stack = false;  // The object is on top of the stack when the call returns.
};

struct Constructions {
  std::vector<Construction> calls;  // Sorted by `allocation`.
  // The `toString()` calls that end a chain of appends to a builder that never left the stack.
  std::vector<uint16_t> chain_ends;
};

// Pairs each `new` with its constructor calls by dataflow, wherever the object is kept meanwhile.
absl::StatusOr<Constructions> FindConstructions(const classfile::Code& code,
                                                const classfile::ConstantPool& pool);

inline bool IsStringBuilder(std::string_view class_name) {
  return class_name == "java/lang/StringBuilder" || class_name == "java/lang/StringBuffer";
}

}  // namespace weft

#endif  // WEFT_ANALYSIS_SITES_CONSTRUCTIONS_H_
