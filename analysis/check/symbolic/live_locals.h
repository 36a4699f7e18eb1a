#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIVE_LOCALS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIVE_LOCALS_H_

#include <cstdint>
#include <vector>

#include "analysis/flow/control_flow.h"
#include "classfile/code.h"

namespace weft::check {

// For each block, one bit for each of the first 64 locals: whether it may be read before it is
// written.
std::vector<uint64_t> LiveLocals(const classfile::Code& code, const ControlFlow& flow);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIVE_LOCALS_H_
