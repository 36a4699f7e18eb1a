#ifndef WEFT_ANALYSIS_COMMAND_CHECK_INPUTS_H_
#define WEFT_ANALYSIS_COMMAND_CHECK_INPUTS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/check/checker.h"
#include "specs/config/config.h"

namespace weft {

// Reads, and if need be compiles, the user's inputs and checks them. The results refer to memory
// that is left for the end of the process to free.
absl::StatusOr<check::Results> CheckInputs(const std::vector<std::string>& inputs,
                                           std::string_view classpath, const Config& config);

}  // namespace weft

#endif  // WEFT_ANALYSIS_COMMAND_CHECK_INPUTS_H_
