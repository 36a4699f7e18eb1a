#ifndef WEFT_CLI_FAIL_ON_H_
#define WEFT_CLI_FAIL_ON_H_

#include "report/report.h"

namespace weft {

// Whether `--fail-on violation` matches. It says why on stderr, as it does if no guard was run.
bool FailsOnViolation(const Report& report);

}  // namespace weft

#endif  // WEFT_CLI_FAIL_ON_H_
