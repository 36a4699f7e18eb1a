#ifndef WEFT_SPECS_RULES_FINGERPRINT_H_
#define WEFT_SPECS_RULES_FINGERPRINT_H_

#include <string>

#include "specs/rules/rule.h"

namespace weft::guards {

// Differs between any two rules that could judge a call differently, so that a proof about one is
// never applied to the other. Names, origins and messages make no difference.
std::string FingerprintOf(const Rule& rule);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_FINGERPRINT_H_
