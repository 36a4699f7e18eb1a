#include "specs/rules/validation/unsound_checks.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"

namespace weft::guards {
namespace {

// The flags and marks that may be wrong, and not merely unknown.
class Doubts {
 public:
  Doubts(std::span<const Rule> rules, const std::set<const Event*>& missing) : missing_(missing) {
    for (size_t known = SIZE_MAX; std::exchange(known, Count()) != Count();) {
      for (const Rule& rule : rules) Spread(rule);
    }
  }

  bool Touch(const Rule& rule, const Expr& expr) const {
    return expr.Any([&](const Expr& part) {
      if (part.op == Expr::Op::kMarked) return marks_.contains(part.text);
      return part.op == Expr::Op::kFlag && flags_.contains(&rule.flags[part.index]);
    });
  }

 private:
  size_t Count() const { return flags_.size() + marks_.size(); }

  // `x || unknown` is never false.
  bool IsMisled(const Rule& rule, const Event& event, const Expr& value) const {
    const bool hedged = value.op == Expr::Op::kOr && value.operands.back() == Expr{};
    return (event.when && Touch(rule, *event.when)) || (!hedged && Touch(rule, value));
  }

  void Spread(const Rule& rule) {
    // By mark and clause, whether any event is left to make it.
    std::map<std::pair<std::string_view, std::string_view>, bool> made;
    for (const Event& event : rule.events) {
      const bool unseen = missing_.contains(&event);
      for (const Effect& effect : event.then) {
        const bool misled = !unseen && IsMisled(rule, event, effect.value);
        if (effect.kind == Effect::Kind::kSet) {
          const Flag& flag = rule.flags[effect.target.index];
          if (misled || (unseen && flag.initial.op != Expr::Op::kUnknown)) flags_.insert(&flag);
        } else if (effect.kind == Effect::Kind::kMark && effect.value != Expr{Expr::Op::kBool}) {
          made[{effect.target.text, effect.origin}] |= !unseen && !misled;
        }
      }
    }
    for (const auto& [clause, is_made] : made) {
      if (!is_made) marks_.insert(clause.first);
    }
  }

  const std::set<const Event*>& missing_;
  std::set<const Flag*> flags_;
  std::set<std::string_view> marks_;
};

}  // namespace

UnsoundChecks UnsoundChecks::Of(std::span<const Rule> rules,
                                const std::set<const Event*>& missing) {
  UnsoundChecks unsound;
  if (missing.empty()) return unsound;
  const Doubts doubts(rules, missing);
  for (const Rule& rule : rules) {
    const auto sift = [&](const std::vector<Check>& checks) {
      for (const Check& check : checks) {
        if (!doubts.Touch(rule, check.condition)) continue;
        unsound.checks.insert(&check);
        std::string note = absl::StrCat(
            check.origin, ": this clause is not checked, as it depends on a missing method.");
        if (std::ranges::count(unsound.notes, note) == 0) unsound.notes.push_back(std::move(note));
      }
    };
    for (const Event& event : rule.events) {
      sift(event.checks);
      sift(event.ensures);
    }
    sift(rule.at_end);
  }
  return unsound;
}

}  // namespace weft::guards
