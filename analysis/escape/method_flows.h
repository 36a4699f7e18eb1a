#ifndef WEFT_ANALYSIS_ESCAPE_METHOD_FLOWS_H_
#define WEFT_ANALYSIS_ESCAPE_METHOD_FLOWS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/class_file.h"
#include "classfile/code.h"

namespace weft {

// Where a reference enters a method: the position of the instruction that yields it, or a
// parameter.
using Origin = uint32_t;
constexpr Origin ParameterOrigin(uint32_t slot) { return 0x10000 + slot; }

// An instruction through which a reference may leave the method: a call, a store to the heap, a
// return or a throw.
struct Use {
  Origin origin = 0;
  uint16_t index = 0;  // The instruction's position.
  uint16_t slot = 0;   // The reference's place among the instruction's operands.
  classfile::Opcode opcode = classfile::kNop;
  uint16_t constant = 0;   // The field or method that the instruction names.
  uint16_t container = 0;  // The field that its array or receiver was read from, or 0.

  auto operator<=>(const Use&) const = default;
};

// What one method does with the references it receives, allocates or gets from calls. It depends
// on no other method.
class MethodFlows {
 public:
  static absl::StatusOr<MethodFlows> Of(const classfile::ClassFile& file,
                                        const classfile::Member& method,
                                        const classfile::Code& code);

  std::span<const Use> UsesOf(Origin origin) const;

 private:
  std::vector<Use> uses_;  // Sorted.
};

}  // namespace weft

#endif  // WEFT_ANALYSIS_ESCAPE_METHOD_FLOWS_H_
