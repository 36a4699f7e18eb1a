#ifndef WEFT_SPECS_RULES_VALIDATION_UNSOUND_CHECKS_H_
#define WEFT_SPECS_RULES_VALIDATION_UNSOUND_CHECKS_H_

#include <set>
#include <span>
#include <string>
#include <vector>

#include "specs/rules/rule.h"

namespace weft::guards {

// An event whose method is missing may stand for one of another name, whose calls then go unseen.
// These checks could fail for that reason alone.
struct UnsoundChecks {
  // `missing` are events of `rules`.
  static UnsoundChecks Of(std::span<const Rule> rules, const std::set<const Event*>& missing);

  std::set<const Check*> checks;
  std::vector<std::string> notes;  // A sentence for each clause that they come from.
};

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_VALIDATION_UNSOUND_CHECKS_H_
