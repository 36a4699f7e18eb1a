#ifndef WEFT_SPECS_CRYSL_CASE_SPLITS_H_
#define WEFT_SPECS_CRYSL_CASE_SPLITS_H_

#include <vector>

#include "specs/crysl/syntax.h"

namespace weft::crysl {

// A rule may constrain a value by what a later call will be given, and say what holds without it:
//
//   instanceOf[key, PublicKey] => name in {"A"};
//   instanceOf[key, SecretKey] => name in {"B"};
//   noCallTo[Init]             => name in {"A", "B"};
//
// None of these can be judged where `name` is bound, and the object may be out of sight by the time
// that one can. But a value that every case refuses is wrong already. Returns a clause that says so
// for each such split. Two or more tests of type are taken to cover all that the call accepts.
std::vector<Clause> ClausesOfCaseSplits(const Syntax& syntax);

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_CASE_SPLITS_H_
