#include "analysis/check/symbolic/run.h"

#include <algorithm>

namespace weft::check {

bool Run::Counts() const {
  return goal.entered.empty() ||
         std::ranges::count(frames, goal.entered.front(), &Frame::method) > 0;
}

void Run::Judge(Verdict verdict) {
  if (!Counts() || !world.code.OwnerOf(verdict.place.method).checked) return;
  const bool is_root = frames.size() < 2 || verdict.place.method == frames[0].method;
  const auto [entry, is_new] = verdicts.try_emplace(
      {verdict.place, verdict.check, is_root ? Place{} : frames[1].call}, verdict);
  Verdict& known = entry->second;
  verdict.passes |= known.passes;
  if (verdict.fails && (!known.fails || (known.exceptional && !verdict.exceptional))) {
    known = std::move(verdict);
  } else {
    known.passes = verdict.passes;
  }
}

std::vector<Trail::Step> Run::PathTo(const State& state, RuleId rule, Place subject,
                                     const Node* value) const {
  using Kind = Trail::Step::Kind;
  std::vector<Trail::Step> path;
  if (subject) {
    std::vector<MethodId> methods;
    for (const Frame& frame : frames) methods.push_back(frame.method);
    path = trail.Of(state.trail, rule, subject, methods);
  }
  if (value != nullptr && value->made_at) {
    // A secret is not repeated in a report.
    path.insert(path.begin(), {.kind = Kind::kValue,
                               .place = value->made_at,
                               .text = value->type == kString ? value->text : ""});
  }
  for (const Frame& frame : frames) {
    if (frame.call && !subject) path.push_back({.kind = Kind::kEnter, .place = frame.call});
  }
  return path;
}

Key Run::Defer(Pending deferred) {
  const auto same = std::ranges::find_if(pending, [&](const Pending& other) {
    return other.verdict.place == deferred.verdict.place &&
           other.verdict.check == deferred.verdict.check;
  });
  const size_t index = same - pending.begin();
  if (index == pending.size()) pending.push_back(std::move(deferred));
  return {Key::kPending, index};
}

void Run::Use(const State& state, NodeId value, bool dereferences) {
  if (pending.empty()) return;
  for (const Edge& edge : state.heap.EdgesOf(value)) {
    if (edge.key.kind() != Key::kPending) continue;
    const Pending& deferred = pending[edge.key.detail()];
    if (!deferred.if_null || (dereferences && state.heap[value].null == Tri::kMaybe))
      Judge(deferred.verdict);
  }
}

Inputs Run::InputOf(FieldId field) {
  const size_t index = std::ranges::find(inputs, field) - inputs.begin();
  if (index + 1 == std::numeric_limits<Inputs>::digits) return 0;
  if (index == inputs.size()) inputs.push_back(field);
  return kParameters << (index + 1);
}

guards::CallFacts& Run::FactsOf(MethodId method) {
  const ClassInfo& owner = world.code.OwnerOf(method);
  return facts
      .try_emplace(method, *owner.file, world.code.MemberOf(method), *world.code[method].code,
                   hierarchy)
      .first->second;
}

}  // namespace weft::check
