#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_STATE_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_STATE_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "analysis/check/rules/rule_book.h"
#include "analysis/check/symbolic/state/heap.h"
#include "classfile/slot_machine.h"

namespace weft::check {

// What holds at one instruction, on one path or on several that were merged.
struct State {
  explicit State(const classfile::Code& code) : frame(code) {}

  // The stack's slot `depth` below its top.
  NodeId Peek(size_t depth) const { return frame.slots[frame.top - 1 - depth]; }

  classfile::MachineState<NodeId> frame;
  std::vector<NodeId> callers;  // The slots of the frames below.
  NodeId result = kNoNode;      // While a method returns or throws.
  Heap heap;
  uint32_t trail = 0;        // The last step of one of its paths.
  bool exceptional = false;  // Each of its paths has had an exception.
};

// Removes the nodes that nothing leads to, and numbers the rest so that equal states look alike.
// Calls `dropped(record, rule)` first for each rule's flags that go.
void Compact(State& state, absl::FunctionRef<void(NodeId, RuleId)> dropped);

// Makes `into` hold on `other`'s paths too, and says whether that changed it. Both are compact, and
// have stacks of one height. With `widen`, a bound that moves goes to its limit.
bool Merge(State& into, const State& other, bool widen);

// The states at one instruction. Paths are kept apart while they differ in what the rules see, so
// whatever else made them differ stays known: `if (c) open(); if (c) close();` has two paths.
class Partition {
 public:
  enum class Detail : uint8_t {
    kFlags,
    kValues,  // Hard-coded values set paths apart too.
  };
  struct Entry {
    State state;
    uint64_t flags = 0;
    uint64_t values = 0;
    bool stale = true;
  };

  // `state` is compact. Says whether anything changed.
  bool Add(State state, const RuleBook& rules, Detail detail, bool widen);

  std::vector<Entry> entries;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_STATE_H_
