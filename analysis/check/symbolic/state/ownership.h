#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_OWNERSHIP_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_OWNERSHIP_H_

#include "analysis/check/rules/rule_book.h"
#include "analysis/check/symbolic/state/heap.h"

// What becomes of values that reach code, or a place, that the run does not follow.
namespace weft::check {

// Others can now reach it and all that it holds, so it is theirs to close.
void Release(Heap& heap, NodeId id);

// They may also have done anything to it, except under the rules in `kept`.
void Escape(Heap& heap, const RuleBook& rules, NodeId id, const RuleSet& kept = {});

// Code has run that may have changed whatever others can reach: its fields and lengths, and its
// flags under the rules for which `changes` holds.
void Disturb(Heap& heap, const RuleBook& rules,
             absl::FunctionRef<bool(NodeId record, RuleId)> changes);

// A collection that only this path holds takes an object over, at the call `place`. Of those that
// one call adds in a loop, the newest stands for all.
void Enlist(Heap& heap, NodeId collection, NodeId object, Place place);

// What the collection took over may now be had under other names.
void Unlist(Heap& heap, const RuleBook& rules, NodeId collection);

// The caller at `call` now answers for the objects that `from` made and that `id` is or holds.
void HandUp(Heap& heap, NodeId id, MethodId from, Place call);

// Whether some object on this path must still meet `at_end`.
bool Owes(const Heap& heap, const RuleBook& rules);

// Whether the value is or holds one.
bool HoldsDebt(const Heap& heap, const RuleBook& rules, NodeId id);

// No object on this path need meet `at_end` any longer.
void ExcuseAll(Heap& heap);

// The flags that a value has or holds.
struct Cargo {
  RuleSet rules;
  bool ours = false;  // Some are `kLocal`, or it is a lambda.
  RuleSet local;      // Those that are `kLocal`.
};
void AddCargo(const Heap& heap, NodeId id, Cargo& cargo, int depth = 2);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_OWNERSHIP_H_
