#include "analysis/bounds/enforcement.h"

#include <algorithm>
#include <set>
#include <vector>

#include "analysis/flow/dataflow.h"

namespace weft::bounds {
namespace {

using Positions = std::set<size_t>;

Positions PositionsOf(const Effect& wanted, const Effects& effects, int64_t& budget) {
  Positions positions;
  for (const auto& [index, some] : effects) {
    budget -= std::ssize(some) + 1;
    if (std::ranges::count(some, wanted) > 0) positions.insert(index);
  }
  return positions;
}

// What follows one side of a branch, exceptions aside, until the branch is asked again.
struct Side {
  Positions met;        // The first of the steps on each path.
  bool avoids = false;  // Some path meets none.
  bool loops = false;   // Some path comes back to the branch without meeting one.
};

Side Follow(const classfile::Code& code, size_t branch, size_t start, const Positions& steps,
            int64_t& budget) {
  Side side;
  std::vector<bool> seen(code.instructions.size());
  for (std::vector<size_t> pending = {start}; !pending.empty(); --budget) {
    const size_t index = pending.back();
    pending.pop_back();
    side.loops |= index == branch;
    if (index == branch || index >= seen.size() || seen[index]) continue;
    seen[index] = true;
    if (steps.contains(index)) {
      side.met.insert(index);
      continue;
    }
    const size_t before = pending.size();
    Fixpoint::ForEachEdge(code, index, [&](size_t target, int) { pending.push_back(target); });
    side.avoids |= pending.size() == before;
  }
  side.avoids |= side.loops || side.met.empty();
  return side;
}

// Whether taking one side rather than the other has a say in whether a step happens.
bool Favours(const Side& toward, const Side& away) {
  return away.avoids && (!toward.avoids || !std::ranges::includes(away.met, toward.met));
}

}  // namespace

bool Enforces(const classfile::Code& code, uint16_t index, const SizeBranch& branch,
              const Effects& effects, const Terms& terms, int64_t& budget) {
  const auto positions = [&](Effect::Kind kind, TermId position = 0) {
    return PositionsOf({kind, branch.collection, position}, effects, budget);
  };
  const Term::Kind limit = terms[branch.limit].kind;
  // `if (i < list.size()) list.remove(i)` checks an index.
  if (limit != Term::kConstant && !positions(Effect::kIndexes, branch.limit).empty()) return false;

  const auto follow = [&](bool full, const Positions& steps) {
    const size_t start =
        full == branch.jumps_if_full ? code.instructions[index].operand : index + 1;
    return Follow(code, index, start, steps, budget);
  };
  const Positions removals = positions(Effect::kShrinks);
  if (!removals.empty() && Favours(follow(true, removals), follow(false, removals))) return true;
  const Positions adds = positions(Effect::kAdds);
  if (adds.empty() || !Favours(follow(false, adds), follow(true, adds))) return false;
  // `while (list.size() < wanted) list.add(...)` pads a list to whatever length is asked for.
  const bool varies = limit != Term::kConstant && limit != Term::kStatic && limit != Term::kField;
  return !varies || !follow(false, {}).loops || follow(true, {}).loops;
}

}  // namespace weft::bounds
