#ifndef WEFT_SPECS_LOAD_LOAD_CONFIG_H_
#define WEFT_SPECS_LOAD_LOAD_CONFIG_H_

#include "absl/status/statusor.h"
#include "specs/config/config.h"
#include "specs/config/options.h"
#include "specs/config/spec.h"

namespace weft {

// Reads the specs that `options` names, in order and each file once, and merges them over `base`.
// A later spec's value replaces an earlier one's, and their lists add up. What `options` itself
// says, a list too, replaces them all.
absl::StatusOr<Config> LoadConfig(const Options& options, Spec base = {});

// Adds the rules of the spec classes that metadata holds, but for those that `config` has.
absl::Status AddSpecClasses(std::vector<SpecClass> classes, Config& config);

}  // namespace weft

#endif  // WEFT_SPECS_LOAD_LOAD_CONFIG_H_
