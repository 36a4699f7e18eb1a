#ifndef WEFT_ANALYSIS_FLOW_CONTROL_FLOW_H_
#define WEFT_ANALYSIS_FLOW_CONTROL_FLOW_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "classfile/code.h"

namespace weft {

// A method's basic blocks. A block lies wholly inside or outside each handler's range.
class ControlFlow {
 public:
  explicit ControlFlow(const classfile::Code& code);

  size_t size() const { return size_; }
  // The position of a block's first instruction, and the one past its last.
  size_t Begin(size_t block) const { return starts_[block]; }
  size_t End(size_t block) const { return starts_[block + 1]; }
  // The block that begins at an instruction.
  size_t BlockAt(size_t instruction) const { return block_at_[instruction]; }

 private:
  size_t size_ = 0;
  absl::InlinedVector<uint16_t, 128> starts_;
  absl::InlinedVector<uint16_t, 128> block_at_;
};

}  // namespace weft

#endif  // WEFT_ANALYSIS_FLOW_CONTROL_FLOW_H_
