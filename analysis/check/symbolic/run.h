#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_RUN_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_RUN_H_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "analysis/check/program/hierarchy_view.h"
#include "analysis/check/rules/call_graph.h"
#include "analysis/check/symbolic/state/state.h"
#include "analysis/check/symbolic/trail.h"
#include "analysis/guards/call_facts.h"

// A run follows every path through one method, the root, whose inputs are unknown. It steps into
// the calls that matter to the rules, so a helper is understood in each context that it has.
namespace weft::check {

// Owns the texts that runs compute.
class Texts {
 public:
  std::string_view Keep(std::string text) { return *texts_.insert(std::move(text)).first; }

 private:
  std::set<std::string> texts_;
};

// One value that a field may hold.
struct Stored {
  bool operator==(const Stored&) const = default;

  Heap heap;
  NodeId node = kNoNode;
};

// What a run is asked, beyond its root's own findings.
struct Goal {
  // A chain of methods, each called by the next and the last by the root. They are always stepped
  // into, and only what happens within the first counts.
  std::vector<MethodId> entered;
  bool values = false;  // Whether to follow constants.
  int depth = 4;        // Of other calls that are stepped into.
  std::map<FieldId, std::vector<Stored>> fields;
  FieldId watched = kNone;  // Collect what is stored in this one.
};

// What became of one check at one call, in one context.
struct Verdict {
  RuleId rule = 0;
  const guards::Check* check = nullptr;
  Place place;
  bool fails = false;   // On some path.
  bool passes = false;  // Or is unknown, on some path.
  bool of_values = false;
  bool guessed = false;      // It fails unless the root's callers see to it.
  bool exceptional = false;  // It fails only on paths with an exception.
  bool rough = false;  // It is about values that were not followed, so only a sure failure counts.
  std::vector<Trail::Step> path;
};

// One call, on one path.
struct Invocation {
  enum class Kind : uint8_t { kStatic, kSpecial, kVirtual };

  bool Constructs() const { return callee->ref.name == guards::kConstructor; }

  const Model& model() const { return callee->model(); }
  // By the numbers of `Model`.
  NodeId Operand(size_t operand) const {
    return operand == kReceiver          ? receiver
           : operand <= arguments.size() ? arguments[operand - 1]
                                         : kNoNode;
  }
  // The first operand that the model says it does so to, or `kNoNode`.
  NodeId Operand(Does effect) const {
    const std::optional<size_t> operand = model().Operand(effect);
    return operand ? Operand(*operand) : kNoNode;
  }

  Place place;
  const Callee* callee = nullptr;
  Kind kind = Kind::kStatic;
  NodeId receiver = kNoNode;
  absl::InlinedVector<NodeId, 6> arguments;
  NodeId result = kNoNode;
  absl::InlinedVector<const Match*, 4> matches;  // Those of the callee's that apply.
  absl::InlinedVector<Key, 2> pending;           // For the result.
};

// A call that has returned.
struct Outcome {
  State state;
  Invocation call;
};

// Where an instruction leads. A thrown state has the exception as its `result`.
struct Successors {
  std::vector<State> normal;
  std::vector<State> thrown;
};

struct Run {
  struct Frame {
    MethodId method = kNone;
    Place call;  // None for the root.
  };
  struct Pending {
    Verdict verdict;
    bool if_null = false;  // It stands only if the value may be null, and is dereferenced.
  };

  // Whether what happens now counts.
  bool Counts() const;
  // Records the outcome of `verdict.check` on one path.
  void Judge(Verdict verdict);
  // The path of a failure to here, about flags from `subject` or a constant in `value`.
  std::vector<Trail::Step> PathTo(const State& state, RuleId rule, Place subject,
                                  const Node* value) const;
  // An edge for a value, by which `Use` finds the verdict.
  Key Defer(Pending pending);
  void Use(const State& state, NodeId value, bool dereferences);

  Inputs InputOf(FieldId field);
  guards::CallFacts& FactsOf(MethodId method);

  const World& world;
  const Goal& goal;
  Texts& texts;
  int64_t budget = 0;

  absl::Status status;
  std::vector<Frame> frames;
  Trail trail;
  // By place, check, and the root's call that led there.
  std::map<std::tuple<Place, const guards::Check*, Place>, Verdict> verdicts;
  std::vector<Pending> pending;
  std::vector<FieldId> inputs;  // For the bits of `Inputs` after the first.
  Inputs wanted = 0;            // Knowing these might decide a check.
  bool entered = false;         // Whether it stepped into the last of the goal's chain.

  HierarchyView hierarchy{world.code.hierarchy(), true};
  std::map<MethodId, guards::CallFacts> facts;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_RUN_H_
