#ifndef WEFT_SPECS_RULES_VALIDATION_METHOD_CHECKER_H_
#define WEFT_SPECS_RULES_VALIDATION_METHOD_CHECKER_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "specs/rules/rule.h"
#include "specs/rules/validation/ancestry.h"

namespace weft::guards {

// Checks the fields and types in an event's expressions, as if it stood for the method of `owner`
// with this descriptor. An error names its place.
absl::Status CheckAgainstMethod(const Rule& rule, const Event& event, std::string_view owner,
                                std::string_view descriptor, ClassFinder find);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_VALIDATION_METHOD_CHECKER_H_
