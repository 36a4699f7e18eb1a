#ifndef WEFT_SPECS_CRYSL_SEPARATOR_H_
#define WEFT_SPECS_CRYSL_SEPARATOR_H_

#include <optional>
#include <string>
#include <string_view>

namespace weft::crysl {

// The separator of `part` is a regular expression. Returns the one text that it matches, if that is
// plain to see. A single character, such as `.`, stands for itself.
std::optional<std::string> PlainSeparator(std::string_view pattern);

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_SEPARATOR_H_
