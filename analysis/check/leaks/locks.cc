#include "analysis/check/leaks/locks.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "analysis/check/survey/throwing.h"
#include "analysis/flow/dataflow.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

// Alike for two expressions that read the same fields and call the same getters.
std::string LockName(Survey& survey, Place use, size_t operand, int depth = 0) {
  constexpr int kLongestName = 4;
  const Defs defs = survey.ValuesOf(use.method).Sources(use.index, operand);
  if (defs.empty()) return "";
  const Place place = {use.method, defs[0]};
  const classfile::Opcode op = survey.OpcodeOf({use.method, defs[0]});
  if (depth == kLongestName || (!ReadsField(op) && !classfile::IsInvoke(op)))
    return absl::StrCat(defs[0]);
  return absl::StrCat(LockName(survey, place, 0, depth + 1), ".", survey.code.MemberAt(place).name);
}

// The part that means the same in another method.
std::string_view FieldsOf(std::string_view name) {
  return name.substr(std::min(name.find('.'), name.size()));
}

struct LockCalls {
  std::map<uint32_t, std::string> locks;
  std::map<uint32_t, std::string> unlocks;
};

LockCalls LockCallsOf(Survey& survey, MethodId method) {
  LockCalls calls;
  survey.ForEachCall(method, [&](Place call, const Callee& callee) {
    const std::optional<size_t> locked = callee.model().Operand(Does::kLocks);
    const std::optional<size_t> unlocked = callee.model().Operand(Does::kUnlocks);
    const size_t shift = survey.code.At(call).opcode == classfile::kInvokedynamic ? 1 : 0;
    if (locked && shift == 0) calls.locks[call.index] = LockName(survey, call, *locked);
    if (unlocked) calls.unlocks[call.index] = LockName(survey, call, *unlocked + shift);
  });
  return calls;
}

bool Names(const std::map<uint32_t, std::string>& calls, std::string_view name) {
  return std::ranges::any_of(calls, [&](const auto& call) { return call.second == name; });
}

// The paths from one call that takes a lock.
class Holding {
 public:
  Holding(Survey& survey, Place lock, const LockCalls& calls)
      : survey_(survey),
        code_(*survey.code[lock.method].code),
        lock_(lock),
        calls_(calls),
        name_(calls.locks.at(lock.index)) {}

  std::optional<Leak> Judge() {
    const std::optional<uint32_t> start = FirstHeld();
    if (!start || name_.empty() ||
        !survey_.Spend(code_.instructions.size() * (1 + calls_.locks.size())) || WasHeldOnEntry() ||
        IsOneOfMany())
      return std::nullopt;
    Walk(*start);
    // An unlock of a lock that was never taken is meant for this one.
    const bool releases =
        released_ || std::ranges::any_of(calls_.unlocks, [&](const auto& call) {
          return call.second == name_ || (calls_.locks.size() == 1 && call.first > lock_.index);
        });
    if ((!returned_ && !thrown_) || (!releases && !IsNeverReleased())) return std::nullopt;
    const bool by_return = returned_ && !IsReleasedElsewhere();
    if (!by_return && (!thrown_ || returned_)) return std::nullopt;
    return Leak{lock_,
                "the lock that is taken here is not released on every path",
                {by_return ? std::pair(returned_, "the method returns with the lock held")
                           : std::pair(thrown_, "an exception here leaves the lock held")}};
  }

 private:
  // After `tryLock`, where the branch on its result leads if that is true.
  std::optional<uint32_t> FirstHeld() const {
    if (survey_.code.MemberAt(lock_).descriptor.ends_with('V')) return lock_.index + 1;
    const auto uses = survey_.ValuesOf(lock_.method).UsesOf(lock_.index);
    if (uses.empty()) return std::nullopt;
    const classfile::Instruction& test = code_.instructions[uses[0].index];
    if (test.opcode == classfile::kIfne) return test.operand;
    return test.opcode == classfile::kIfeq ? std::optional(uses[0].index + 1) : std::nullopt;
  }

  // The method lets go of its caller's lock for a while, and takes it back.
  bool WasHeldOnEntry() const {
    const auto is_ours = [&](const auto& call) { return call.second == name_; };
    const auto unlock = std::ranges::find_if(calls_.unlocks, is_ours);
    return unlock != calls_.unlocks.end() &&
           unlock->first < std::ranges::find_if(calls_.locks, is_ours)->first;
  }

  // It comes out of a collection, and is taken out again to be released, as in a second loop.
  bool IsOneOfMany() const {
    const std::optional<Made> lock = survey_.SourceOf(lock_, kReceiver);
    const Callee* maker = lock ? survey_.CalleeAt(survey_.MakerOf(*lock)) : nullptr;
    if (!lock || (survey_.OpcodeOf(*lock) != classfile::kAaload &&
                  (maker == nullptr || !maker->model().Has(Does::kFetches))))
      return false;
    return std::ranges::none_of(calls_.unlocks, [&](const auto& call) {
      return survey_.SourceOf({lock_.method, call.first}, kReceiver) == lock;
    });
  }

  // An unlock under a name that nothing here locked may be of any, but not of a sibling such as
  // the read lock beside a write lock.
  bool Releases(uint32_t index) const {
    const auto unlock = calls_.unlocks.find(index);
    if (unlock == calls_.unlocks.end()) return false;
    const auto owner = [](std::string_view name) { return name.substr(0, name.rfind('.') + 1); };
    const bool is_sibling = !owner(name_).empty() && owner(name_) == owner(unlock->second);
    return unlock->second == name_ || (!is_sibling && !Names(calls_.locks, unlock->second));
  }

  bool ReleasesForOthers(MethodId method) const {
    const LockCalls calls = LockCallsOf(survey_, method);
    return std::ranges::any_of(calls.unlocks, [&](const auto& call) {
      const std::string_view fields = FieldsOf(call.second);
      return !Names(calls.locks, call.second) &&
             (fields.empty() || FieldsOf(name_).empty() || fields.ends_with(FieldsOf(name_)) ||
              FieldsOf(name_).ends_with(fields));
    });
  }

  bool AnyReleases(const std::vector<MethodId>& methods) const {
    return std::ranges::any_of(methods, [&](MethodId method) { return ReleasesForOthers(method); });
  }

  bool IsReleasedElsewhere() const {
    std::vector<MethodId> others = survey_.graph.CallersOf(lock_.method);
    if (!FieldsOf(name_).empty())
      std::ranges::copy(survey_.RelativesOf(lock_.method), std::back_inserter(others));
    std::erase(others, lock_.method);
    return AnyReleases(others);
  }

  // A method that only takes the lock leaves the rest to its callers. One that goes on to work
  // with it must have a partner that releases it.
  bool IsNeverReleased() {
    const std::optional<Made> lock = survey_.SourceOf(lock_, kReceiver);
    const bool works = std::any_of(
        &code_.instructions[lock_.index] + 1, code_.instructions.data() + code_.instructions.size(),
        [](const classfile::Instruction& each) {
          return WritesField(each.opcode) || classfile::IsInvoke(each.opcode);
        });
    const FieldId field = lock ? survey_.FieldOf(*lock) : kNone;
    if (!works || !lock || IsReleasedElsewhere()) return false;
    if (survey_.OpcodeOf(*lock) == classfile::kNop)
      return survey_.ValuesOf(lock_.method).UsesOf(lock->def).size() == 1 &&
             survey_.code[lock_.method].IsStatic() &&
             survey_.code[lock_.method].descriptor.ends_with('V');
    if (field == kNone) return false;
    return survey_.Follow(field, [&](const Operand& use) {
      const bool stays =
          use.number == kReceiver && use.callee.home == Callee::Home::kJdk &&
          (!use.callee.model().Has(Does::kUnlocks) || !ReleasesForOthers(use.place.method));
      return stays ? Survey::Next::kDone : Survey::Next::kGiveUp;
    });
  }

  // As in `if (locked) lock.unlock()`, where a flag tells whether it is still held.
  bool ChoosesToRelease(uint32_t index) const {
    const classfile::Instruction& branch = code_.instructions[index];
    if (!classfile::IsConditional(branch.opcode) || branch.opcode == classfile::kIfIcmpge)
      return false;
    const auto unlock = calls_.unlocks.upper_bound(index);
    if (unlock == calls_.unlocks.end() || !Releases(unlock->first) ||
        branch.operand <= unlock->first)
      return false;
    // An arm that goes on to return is one way out among others.
    const bool goes_on = branch.operand == unlock->first + 1 ||
                         code_.instructions[unlock->first + 1].opcode == classfile::kGoto;
    const Defs tested = survey_.ValuesOf(lock_.method).Sources(index, 0);
    const bool is_flag =
        tested.size() > 1 || std::ranges::any_of(tested, [&](Def def) {
          const Callee* callee = survey_.CalleeAt(survey_.MakerOf({lock_.method, def}));
          return callee == nullptr ? IsTestedAround(def)
                                   : callee->ref.owner.starts_with("java/util/concurrent/locks/") ||
                                         IsTestedAround(def);
        });
    return is_flag && goes_on;
  }

  // Whether the same value also decides if the lock is taken.
  bool IsTestedAround(Def def) const {
    const Made made = {lock_.method, def};
    for (uint32_t index = 0; index < lock_.index; ++index) {
      if (!classfile::IsConditional(code_.instructions[index].opcode)) continue;
      for (const Def other : survey_.ValuesOf(lock_.method).Sources(index, 0)) {
        if (other == def || (survey_.FieldOf(made) != kNone &&
                             survey_.FieldOf(made) == survey_.FieldOf({lock_.method, other})))
          return true;
      }
    }
    return false;
  }

  bool EndsHolding(uint32_t index) const {
    const Place place = {lock_.method, index};
    return Releases(index) || ChoosesToRelease(index) ||
           AnyReleases(survey_.Reached(survey_.TargetsOf(place, 4), 1));
  }

  void Walk(uint32_t start) {
    std::vector<uint32_t> pending = {start};
    std::vector<bool> seen(code_.instructions.size());
    while (!pending.empty()) {
      const Place place = {lock_.method, pending.back()};
      pending.pop_back();
      if (place.index >= seen.size() || seen[place.index]) continue;
      seen[place.index] = true;
      if (EndsHolding(place.index)) {
        released_ = true;
        continue;
      }
      const classfile::Opcode op = code_.instructions[place.index].opcode;
      if (classfile::IsReturn(op)) returned_ = place;
      if (op == classfile::kAthrow ||
          (!LeadsToRelease(place.index) && !IsInAFinally(place.index) && MayThrow(survey_, place)))
        Throw(place, pending);
      Fixpoint::ForEachEdge(code_, place.index,
                            [&](size_t target, int) { pending.push_back(target); });
    }
  }

  // Whether the call gives the lock that is then released, or is itself about locks.
  bool LeadsToRelease(uint32_t index) const {
    return Releases(index + 1) || calls_.locks.contains(index) || calls_.unlocks.contains(index) ||
           calls_.locks.contains(index + 1) || calls_.unlocks.contains(index + 1);
  }

  // Past a `try` that follows the lock, and covered by none. Compilers put code of their own there.
  bool IsInAFinally(uint32_t index) const {
    const auto& handlers = code_.handlers;
    return std::ranges::none_of(handlers,
                                [&](const auto& handler) { return handler.Covers(index); }) &&
           std::ranges::any_of(handlers, [&](const auto& handler) {
             return handler.type == 0 && handler.end > lock_.index && handler.end <= index;
           });
  }

  // What the code catches by name is taken to be all that it has to expect.
  void Throw(Place place, std::vector<uint32_t>& pending) {
    bool handled = false;
    for (const classfile::Handler& handler : code_.handlers) {
      if (!handler.Covers(place.index)) continue;
      pending.push_back(handler.target);
      handled = true;
      if (handler.type == 0) break;
    }
    if (!handled && !thrown_) thrown_ = place;
  }

  Survey& survey_;
  const classfile::Code& code_;
  const Place lock_;
  const LockCalls& calls_;
  const std::string name_;
  bool released_ = false;
  Place returned_;
  Place thrown_;
};

}  // namespace

void FindUnreleasedLocks(Survey& survey, MethodId method, std::vector<Leak>& leaks) {
  const LockCalls calls = LockCallsOf(survey, method);
  for (const auto& [index, name] : calls.locks) {
    if (std::optional<Leak> leak = Holding(survey, {method, index}, calls).Judge())
      leaks.push_back(*std::move(leak));
  }
}

}  // namespace weft::check
