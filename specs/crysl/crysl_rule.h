#ifndef WEFT_SPECS_CRYSL_CRYSL_RULE_H_
#define WEFT_SPECS_CRYSL_CRYSL_RULE_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "specs/rules/rule.h"

namespace weft::crysl {

// Reads a CrySL file into the one model, as docs/crysl.md describes. `file` is for messages.
absl::StatusOr<guards::Rule> ReadRule(std::string_view text, std::string_view file);

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_CRYSL_RULE_H_
