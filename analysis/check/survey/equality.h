#ifndef WEFT_ANALYSIS_CHECK_SURVEY_EQUALITY_H_
#define WEFT_ANALYSIS_CHECK_SURVEY_EQUALITY_H_

#include <optional>
#include <string_view>

#include "analysis/check/program/codebase.h"

namespace weft::check {

// Which of `Object`'s two methods a class or its superclasses override.
struct Equality {
  bool equals = false;
  bool hash_code = false;
};

// Empty if that is not known.
std::optional<Equality> EqualityOf(const Codebase& code, std::string_view type);

// Whether no two of its objects are found to be one key.
bool GoesByIdentity(const Codebase& code, std::string_view type);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SURVEY_EQUALITY_H_
