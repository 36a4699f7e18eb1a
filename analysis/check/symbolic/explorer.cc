#include "analysis/check/symbolic/explorer.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "analysis/check/symbolic/interpreter.h"
#include "analysis/check/symbolic/library/opaque_calls.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

// Instructions followed, and nodes and edges copied, in one run.
constexpr int64_t kBudget = 200'000;
constexpr int64_t kLastBudget = 8'000'000;  // Without stepping into any call.
constexpr int64_t kSpareBudget = 600'000;   // For all the callers and fields of one method.
constexpr int64_t kLeastCost = 4'000;
constexpr size_t kMostCallerLevels = 4;
constexpr int kMostFieldLevels = 4;
constexpr size_t kMostCallers = 16;
constexpr size_t kMostValues = 6;

// It may be only the unknown inputs that make the failing path seem possible.
bool IsTentative(const Verdict& verdict) {
  return verdict.guessed || (verdict.of_values && verdict.passes);
}

bool HangsOnParameters(const Stored& stored) {
  const Node& node = stored.heap[stored.node];
  return (node.inputs & kParameters) != 0 && !node.Is(kHardCoded);
}

// A number that is worked out from its own earlier value, as a digest's state is. Its first value
// tells nothing.
bool IsRunningState(const World& world, FieldId field) {
  return std::ranges::any_of(world.graph.WritersOf(field), [&](MethodId writer) {
    if (world.code[writer].IsInitializer() ||
        std::ranges::count(world.graph.ReadersOf(field), writer) == 0)
      return false;
    for (Place place = {writer, 1}; place.index < world.code[writer].code->instructions.size();
         ++place.index) {
      const classfile::Opcode op = world.code.At(place).opcode;
      const classfile::Opcode before = world.code.At({writer, place.index - 1}).opcode;
      if ((op == classfile::kPutfield || op == classfile::kPutstatic) &&
          before >= classfile::kIadd && before <= classfile::kLxor &&
          world.graph.FieldAt(place) == field)
        return true;
    }
    return false;
  });
}

template <typename T>
void Append(std::vector<T>& from, std::vector<T>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

}  // namespace

absl::StatusOr<std::vector<Verdict>> Explorer::FailuresOf(MethodId method) {
  spare_ = kSpareBudget;
  Result result = RunWithCallers(method, {.values = world_.graph.InterestOf(method).values}, 0);
  if (!result.status.ok()) return result.status;
  return std::move(result.failures);
}

// Past the budget, it tries again with less detail.
Explorer::Result Explorer::RunOnce(MethodId root, const Goal& goal) {
  const bool is_own = goal.entered.empty() && goal.watched == kNone;
  const int64_t budget = !is_own          ? std::min(spare_, kBudget)
                         : goal.depth > 0 ? kBudget
                                          : kLastBudget;
  if (budget <= 0) return {absl::CancelledError()};
  Run run{world_, goal, texts_, budget};
  Result result{.stored = InterpretRoot(run, root)};
  if (!is_own) spare_ -= std::max(budget - run.budget, kLeastCost);
  if (absl::IsResourceExhausted(run.status) && goal.depth > 0) {
    Goal shallower = goal;
    shallower.depth = goal.depth > 1 ? 1 : 0;
    return RunOnce(root, shallower);
  }
  if (!run.status.ok()) return {run.status};
  for (auto& [key, verdict] : run.verdicts) {
    if (verdict.fails && !(verdict.rough && verdict.passes))
      result.failures.push_back(std::move(verdict));
  }
  result.wanted = run.wanted;
  for (const Stored& stored : result.stored) result.wanted |= stored.heap[stored.node].inputs;
  for (size_t i = 0; i < run.inputs.size(); ++i) {
    if ((result.wanted & kParameters << (i + 1)) != 0)
      result.wanted_fields.push_back(run.inputs[i]);
  }
  result.entered = run.entered;
  return result;
}

Explorer::Result Explorer::RunWithFields(MethodId root, Goal goal, int field_level) {
  Result result = RunOnce(root, goal);
  for (int round = 0; round < 2 && field_level < kMostFieldLevels; ++round) {
    bool learnt = false;
    for (const FieldId field : result.wanted_fields) {
      learnt |= !(goal.fields[field] = ValuesOf(field, field_level + 1)).empty();
    }
    if (!learnt) break;
    Result better = RunOnce(root, goal);
    if (better.status.ok()) result = std::move(better);
  }
  return result;
}

Explorer::Result Explorer::RunWithCallers(MethodId root, const Goal& goal, int field_level) {
  Result result = RunWithFields(root, goal, field_level);
  const bool asks =
      (result.wanted & kParameters) != 0 || std::ranges::any_of(result.failures, IsTentative);
  if (!asks || goal.entered.size() == kMostCallerLevels) return result;
  Goal outer = goal;
  outer.entered.push_back(root);
  std::vector<MethodId> callers = world_.graph.CallersOf(root);
  std::erase_if(callers,
                [&](MethodId caller) { return std::ranges::count(outer.entered, caller) > 0; });

  Result theirs;
  bool saw_all = !callers.empty() && callers.size() <= kMostCallers;
  for (size_t i = 0; i < std::min(callers.size(), kMostCallers); ++i) {
    Result one = RunWithCallers(callers[i], outer, field_level);
    saw_all &= one.entered;
    Append(one.failures, theirs.failures);
    Append(one.stored, theirs.stored);
  }
  if (saw_all) {
    std::erase_if(result.failures, IsTentative);
    std::erase_if(result.stored, HangsOnParameters);
  }
  Append(theirs.failures, result.failures);
  Append(theirs.stored, result.stored);
  return result;
}

// Whether some method that reads the field may also write to the array in it.
bool Explorer::MayBeFilled(FieldId field, bool blank) const {
  const Codebase& code = world_.code;
  return std::ranges::any_of(world_.graph.ReadersOf(field), [&](MethodId reader) {
    if (code[reader].IsInitializer() &&
        std::ranges::count(world_.graph.WritersOf(field), reader) > 0)
      return false;
    for (Place place = {reader, 0}; place.index < code[reader].code->instructions.size();
         ++place.index) {
      const classfile::Opcode op = code.At(place).opcode;
      if (blank &&
          (op == classfile::kBastore || op == classfile::kCastore || op == classfile::kAreturn))
        return true;
      const Callee* callee = classfile::IsInvoke(op) ? world_.graph.CalleeAt(place) : nullptr;
      if (callee == nullptr) continue;
      const bool takes_array =
          absl::StrContains(callee->ref.descriptor, "[B") || callee->ref.name == "arraycopy";
      if (blank && takes_array && callee->matches.empty()) return true;
      const bool takes_field =
          place.index > 0 && world_.graph.FieldAt({reader, place.index - 1}) == field;
      const bool has_array = takes_array || absl::StrContains(callee->ref.descriptor, "[C");
      if (has_array && (blank || takes_field) && MayWriteToArrays(*callee) &&
          !classfile::IsReference(classfile::ShapeOf(callee->ref.descriptor).result) &&
          !std::ranges::any_of(callee->matches, &Match::checks_values))
        return true;
    }
    return false;
  });
}

// Empty if nothing useful is known.
const std::vector<Stored>& Explorer::ValuesOf(FieldId field, int field_level) {
  const auto [entry, is_new] = values_.try_emplace(field);
  if (!is_new) return entry->second;
  std::vector<Stored> values;
  bool unknown = false;
  if (IsRunningState(world_, field)) return entry->second;
  for (const MethodId writer : world_.graph.WritersOf(field)) {
    Result result = RunWithCallers(writer, {.values = true, .watched = field}, field_level);
    unknown |= !result.status.ok();
    for (Stored& stored : result.stored) {
      Node& node = stored.heap[stored.node];
      if (node.null == Tri::kYes) continue;
      if (node.IsArray() && MayBeFilled(field, node.Is(kBlank))) node.Overwrite();
      node.Drop(kLocal | kLocked | kBlank | (node.Is(kHardCoded) ? 0 : kFresh));
      node.inputs = 0;
      node.origin = {};
      const bool tells = node.Is(kHardCoded) || node.was != 0 || !stored.heap.edges.empty();
      unknown |= !tells || values.size() == kMostValues;
      if (tells && values.size() < kMostValues && std::ranges::count(values, stored) == 0)
        values.push_back(std::move(stored));
    }
  }
  if (unknown && !values.empty()) {
    Stored& any = values.emplace_back();
    any.node = any.heap.Add({});
  }
  return entry->second = std::move(values);
}

}  // namespace weft::check
