#ifndef WEFT_SPECS_CRYSL_PARSER_H_
#define WEFT_SPECS_CRYSL_PARSER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "specs/crysl/syntax.h"

namespace weft::crysl {

// `file` is for messages.
absl::StatusOr<Syntax> Parse(std::string_view text, std::string_view file);

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_PARSER_H_
