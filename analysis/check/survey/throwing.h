#ifndef WEFT_ANALYSIS_CHECK_SURVEY_THROWING_H_
#define WEFT_ANALYSIS_CHECK_SURVEY_THROWING_H_

#include "analysis/check/survey/survey.h"

namespace weft::check {

// Whether the instruction is a call that is likely enough to throw for the code around it to be
// ready. It looks `depth` calls deep.
bool MayThrow(const Survey& survey, Place call, int depth = 2);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SURVEY_THROWING_H_
