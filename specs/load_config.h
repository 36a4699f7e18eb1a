#ifndef WEFT_SPECS_LOAD_CONFIG_H_
#define WEFT_SPECS_LOAD_CONFIG_H_

#include "absl/status/statusor.h"
#include "specs/config.h"
#include "specs/options.h"
#include "specs/spec.h"

namespace weft {

// Reads the specs that `options` names, in order and each file once, and merges them over `base`.
// A later spec's value replaces an earlier one's, and their lists add up. What `options` itself
// says, a list too, replaces them all.
absl::StatusOr<Config> LoadConfig(const Options& options, Spec base = {});

}  // namespace weft

#endif  // WEFT_SPECS_LOAD_CONFIG_H_
