#ifndef WEFT_ANALYSIS_BOUNDS_COMPARISONS_H_
#define WEFT_ANALYSIS_BOUNDS_COMPARISONS_H_

#include <optional>
#include <span>

#include "analysis/bounds/summary.h"
#include "analysis/bounds/terms.h"
#include "classfile/code.h"

// The forms in which compilers compare a size with a limit.
namespace weft::bounds {

// The result of an instruction that calculates with integers, where it is about a size.
TermId SizeArithmetic(classfile::Opcode op, std::span<const TermId> operands, Terms& terms);

// What a conditional branch asks about a size, if anything.
std::optional<SizeBranch> AsSizeBranch(classfile::Opcode op, std::span<const TermId> operands,
                                       const Terms& terms);

// Whether the branch at `index` only chooses between pushing 0 and pushing 1, as for `return a >
// b`. The two constants are then at `index + 1` and `index + 3`.
bool MakesBoolean(const classfile::Code& code, size_t index);

}  // namespace weft::bounds

#endif  // WEFT_ANALYSIS_BOUNDS_COMPARISONS_H_
