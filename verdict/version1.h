#ifndef WEFT_VERDICT_VERSION1_H_
#define WEFT_VERDICT_VERSION1_H_

#include <cstdint>

#include "capture/version1.h"
#include "verdict/judgement/judgement.h"

namespace weft::verdict {

// The verdicts that the release which wrote a capture of version 1 gave for it: without the
// suspects that are not strongly held, and with one leak for the sites that feed one structure.
Judgement FromVersion1(const LeakSearch& search, int64_t pid);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_VERSION1_H_
