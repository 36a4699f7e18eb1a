#ifndef WEFT_ANALYSIS_CHECK_RULES_RULE_BOOK_H_
#define WEFT_ANALYSIS_CHECK_RULES_RULE_BOOK_H_

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "analysis/check/program/hierarchy.h"
#include "classfile/constant_pool.h"
#include "specs/rules/rule.h"

namespace weft::check {

using RuleId = uint32_t;

// Past its width, rules share bits; a set then holds too many, which only costs time.
class RuleSet {
 public:
  void Add(RuleId rule) { bits_.set(rule % bits_.size()); }
  bool Has(RuleId rule) const { return bits_.test(rule % bits_.size()); }
  bool empty() const { return bits_.none(); }
  bool Meets(const RuleSet& other) const { return (bits_ & other.bits_).any(); }
  void operator|=(const RuleSet& other) { bits_ |= other.bits_; }
  void operator&=(const RuleSet& other) { bits_ &= other.bits_; }

 private:
  std::bitset<128> bits_;
};

// An event that a call instruction may stand for.
struct Match {
  bool Checks() const {
    return !event->checks.empty() || !event->ensures.empty() || event->not_null;
  }
  // Whether its result takes the flags of another object.
  bool Shares() const {
    return std::ranges::count(event->then, guards::Effect::Kind::kShare, &guards::Effect::kind) > 0;
  }

  RuleId rule = 0;
  const guards::Event* event = nullptr;
  // Otherwise the call names a supertype of the event's type, and the receiver decides.
  bool sure = true;
  bool reads_values = false;   // Its checks depend on what the arguments hold,
  bool checks_values = false;  // and it is worth following those.
};

// Rules, with what the checker needs to know of them at a glance.
class RuleBook {
 public:
  // The rules must outlive it. Those for run time alone keep their numbers, and match nothing.
  RuleBook(std::vector<const guards::Rule*> rules, const Hierarchy& hierarchy);

  size_t size() const { return rules_.size(); }
  const guards::Rule& operator[](RuleId id) const { return *rules_[id]; }

  // Those that create come first, and otherwise they keep the order of the rules and their events.
  std::vector<Match> MatchesOf(const classfile::MemberRef& callee) const;
  // The rules that follow every new object of this class.
  std::vector<RuleId> BornBy(std::string_view type) const;
  // The rules whose flags an object of this type may have.
  RuleSet About(std::string_view type) const;

  // The user's own rules. They are few, so more code is followed for their sake.
  const RuleSet& custom() const { return custom_; }
  // The bit that stands for a class in `Node::was`, or 0 if no rule asks about it.
  uint16_t WasBit(std::string_view type) const;
  // Rules with an `at_end`.
  const RuleSet& ending() const { return ending_; }
  // Whether some `kAsked` names the method.
  bool IsAsked(std::string_view method) const { return asked_.contains(method); }
  // Whether only events that create an object set the flag.
  bool IsConstant(RuleId rule, int flag) const { return (changing_[rule] >> flag & 1) == 0; }
  // Whether the flag may take any number of values.
  bool IsCounter(RuleId rule, int flag) const { return (counters_[rule] >> flag & 1) != 0; }

 private:
  void Index(RuleId rule, const guards::Event& event);

  std::vector<const guards::Rule*> rules_;
  const Hierarchy& hierarchy_;
  absl::flat_hash_map<std::string_view, std::vector<Match>> by_name_;
  // By the first letter, which is a wildcard for those that any name may match.
  absl::flat_hash_map<char, std::vector<Match>> by_glob_;
  absl::flat_hash_map<std::string_view, std::vector<RuleId>> by_type_;
  absl::flat_hash_set<std::string_view> supertypes_ = {kObject};  // Of the events' types.
  absl::flat_hash_set<std::string_view> asked_;
  std::vector<uint64_t> changing_;
  std::vector<uint64_t> counters_;
  std::vector<std::string_view> was_types_;
  RuleSet custom_;
  RuleSet ending_;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_RULES_RULE_BOOK_H_
