#ifndef WEFT_ANALYSIS_GUARDS_MATCHER_H_
#define WEFT_ANALYSIS_GUARDS_MATCHER_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/guards/hierarchy.h"
#include "classfile/constant_pool.h"
#include "specs/rules/rule.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft::guards {

struct Call {
  enum class Kind : uint8_t {
    kInstance,
    kStatic,
    kNew,
    kChained,  // `super(...)` or `this(...)`.
  };

  Kind kind = Kind::kInstance;
  classfile::MemberRef callee;
  classfile::MemberRef caller;
  // It may only carry on the call that entered the caller, as `super.close()` and a bridge do.
  bool continues = false;
};

// One thing that a rule does at a call.
struct Match {
  // What is left to test at run time, where the classes are not the JDK's.
  enum class Test : uint8_t {
    kNone,
    kReceiver,  // It is of the event's types.
    kBridged,   // That, and its class has a bridge that fits the pattern exactly.
    kOwner,     // The class that a static call names extends one of the event's types.
    kResult,    // The new object is of the rule's types.
  };

  uint32_t rule = 0;
  Test test = Test::kNone;
  // Null if the call only hands an argument to code out of scope, which may do anything with it.
  const Event* event = nullptr;
  int handed_over = 0;
};

inline bool Acts(const Match& match) {
  return match.event == nullptr || ActsBefore(*match.event) || ActsAfter(*match.event);
}

// Finds the events of the rules that run at a call. Many threads may share one.
class Matcher {
 public:
  // Passes over the rules that are for static analysis only.
  Matcher(std::span<const Rule> rules, const WrapperTable& wrappers);

  std::span<const Rule> rules() const { return rules_; }
  const std::string& fingerprint(uint32_t rule) const { return fingerprints_[rule]; }
  bool empty() const { return by_name_.empty() && by_glob_.empty() && stateful_.empty(); }

  // Those that create come first.
  std::vector<Match> Find(const Call& call, Hierarchy& hierarchy) const;

 private:
  void AddEvent(Match match, const Call& call, Hierarchy& hierarchy,
                std::vector<Match>& matches) const;
  void AddBirth(uint32_t rule, const Call& call, Hierarchy& hierarchy,
                std::vector<Match>& matches) const;
  void AddHandOvers(const Call& call, Hierarchy& hierarchy, std::vector<Match>& matches) const;

  std::span<const Rule> rules_;
  const WrapperTable& wrappers_;
  absl::flat_hash_map<std::string_view, std::vector<Match>> by_name_;
  std::vector<Match> by_glob_;
  std::vector<uint32_t> stateful_;
  std::vector<std::string> fingerprints_;
  const Event birth_{.creates = true};
};

}  // namespace weft::guards

#endif  // WEFT_ANALYSIS_GUARDS_MATCHER_H_
