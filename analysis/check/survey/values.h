#ifndef WEFT_ANALYSIS_CHECK_SURVEY_VALUES_H_
#define WEFT_ANALYSIS_CHECK_SURVEY_VALUES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "analysis/check/program/codebase.h"

namespace weft::check {

// Where a value is made: an instruction's position or, past the last of those, one of the method's
// own operands. A cast makes no new value.
using Def = uint32_t;
using Defs = absl::InlinedVector<Def, 4>;

// Which instructions of one method use which values. The operands of a call are numbered as in a
// `Model`, those of a field's access as the object and then the value, and others by their slots.
class Values {
 public:
  struct Use {
    Def def;
    uint32_t index;
    uint32_t operand;

    auto operator<=>(const Use&) const = default;
  };

  // The method must have code.
  Values(const Codebase& code, MethodId method);

  // If not, some uses are missing.
  bool complete() const { return complete_; }

  Def OfOperand(size_t operand) const { return size_ + operand; }
  // Which of the method's own operands it is, if any.
  std::optional<size_t> AsOperand(Def def) const {
    return def >= size_ ? std::optional<size_t>(def - size_) : std::nullopt;
  }

  // Empty if it is not known, as for a caught exception.
  Defs Sources(uint32_t index, size_t operand) const;
  std::optional<Def> Source(uint32_t index, size_t operand) const;
  std::span<const Use> UsesOf(Def def) const;

 private:
  uint32_t size_;
  bool complete_ = true;
  std::vector<Use> by_def_;
  std::vector<Use> by_index_;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SURVEY_VALUES_H_
