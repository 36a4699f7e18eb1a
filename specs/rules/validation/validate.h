#ifndef WEFT_SPECS_RULES_VALIDATION_VALIDATE_H_
#define WEFT_SPECS_RULES_VALIDATION_VALIDATE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "specs/rules/rule.h"
#include "specs/rules/validation/ancestry.h"

namespace weft::guards {

struct Validation {
  // Those of `Rule::types` that are unavailable: misspelt, or not part of this program.
  std::vector<std::string> missing_types;
  // Of a loose rule, sentences on events that name a missing overload of a method that others
  // cover,
  std::vector<std::string> caveats;
  // and on methods that no event fits. The rule is then not applied as it was meant.
  std::vector<std::string> gaps;
  std::vector<const Event*> missing_events;  // Those of the gaps.
};

// Refuses a rule that names a method or field which its classes lack, or that mixes up their types,
// with `file:line` and a suggestion. Whatever depends on an unavailable class passes, and so does
// an event that fits at least one of its types and overloads. A shipped rule always passes: it
// serves many releases of the JDK, and may name a method that only some subtypes have.
absl::StatusOr<Validation> ValidateRule(const Rule& rule, ClassFinder find);

// Whether the class `present` shows that the library of a missing type is in use: it is of the same
// package, or of the same name in a package that is spelt much alike. The type is then misspelt or
// of another release, and not merely unused.
bool ShowsLibraryOf(std::string_view missing, std::string_view present);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_VALIDATION_VALIDATE_H_
