#ifndef WEFT_SPECS_GUARDS_VALIDATE_H_
#define WEFT_SPECS_GUARDS_VALIDATE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "specs/guards/ancestry.h"
#include "specs/guards/rule.h"

namespace weft::guards {

struct Validation {
  // Those of `Rule::types` that are unavailable: misspelt, or not part of this program.
  std::vector<std::string> missing_types;
  std::vector<std::string> caveats;  // More sentences, like `Rule::caveats`.
};

// Refuses a rule that names a method or field which its classes lack, or that mixes up their types,
// with `file:line` and a suggestion. Whatever depends on an unavailable class passes, and so does
// an event that fits at least one of its types and overloads. A shipped rule always passes: it
// serves many releases of the JDK, and may name a method that only some subtypes have.
absl::StatusOr<Validation> ValidateRule(const Rule& rule, ClassFinder find);

}  // namespace weft::guards

#endif  // WEFT_SPECS_GUARDS_VALIDATE_H_
