#include "analysis/check/symbolic/interpreter.h"

#include <algorithm>

#include "analysis/check/symbolic/calls.h"
#include "analysis/check/symbolic/events.h"
#include "analysis/check/symbolic/instructions.h"
#include "analysis/check/symbolic/live_locals.h"
#include "analysis/check/symbolic/state/ownership.h"
#include "analysis/flow/dataflow.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using Step = Trail::Step;

constexpr size_t kMostInABlock = 8;  // More paths than these are merged between instructions.
constexpr std::string_view kException = "java/lang/Exception";
constexpr std::string_view kThrowable = "java/lang/Throwable";

// One activation of one method.
class Activation {
 public:
  Activation(Run& run, MethodId id)
      : run_(run),
        id_(id),
        method_(run.world.code[id]),
        code_(*method_.code),
        flow_(code_),
        live_(LiveLocals(code_, flow_)),
        blocks_(flow_.size()),
        fixpoint_(flow_, run.budget) {}

  Successors Go(State entry) {
    run_.budget -= std::ssize(code_.instructions);
    FlowTo(0, 0, std::move(entry));
    run_.status.Update(fixpoint_.Run([&](size_t block) {
      for (size_t i = 0; i < blocks_[block].entries.size() && run_.status.ok(); ++i) {
        Partition::Entry& path = blocks_[block].entries[i];
        if (std::exchange(path.stale, false)) Visit(block, path.state);
      }
    }));
    Successors exits;
    for (Partition::Entry& exit : returned_.entries) exits.normal.push_back(std::move(exit.state));
    for (Partition::Entry& exit : thrown_.entries) exits.thrown.push_back(std::move(exit.state));
    return exits;
  }

 private:
  Place At(size_t index) const { return {id_, static_cast<uint32_t>(index)}; }

  bool Add(Partition& partition, State state, size_t index, bool widen) {
    const bool fits =
        partition.entries.empty() || partition.entries[0].state.frame.top == state.frame.top;
    fixpoint_.Require(fits);
    if (!fits) return false;
    DropUnreached(run_, state, At(index));
    const auto detail = run_.goal.values ? Partition::Detail::kValues : Partition::Detail::kFlags;
    return partition.Add(std::move(state), run_.world.rules, detail, widen);
  }

  void FlowTo(size_t from, size_t target, State state) {
    const size_t block = flow_.BlockAt(target);
    fixpoint_.Require(block < blocks_.size());
    if (!fixpoint_.valid()) return;
    for (size_t local = 0; local < std::min<size_t>(state.frame.locals, 64); ++local) {
      if ((live_[block] >> local & 1) == 0) state.frame.slots[local] = kNoNode;
    }
    state.exceptional |= code_.instructions[flow_.End(block) - 1].opcode == classfile::kAthrow;
    if (Add(blocks_[block], std::move(state), from, target <= from)) fixpoint_.Changed(block);
  }

  void Visit(size_t block, State entry) {
    const size_t last = flow_.End(block) - 1;
    std::vector<State> paths;
    paths.push_back(std::move(entry));
    for (size_t index = flow_.Begin(block); index <= last; ++index) {
      run_.budget -= std::ssize(paths);
      const classfile::Opcode op = code_.instructions[index].opcode;
      if (classfile::IsBranch(op) || !classfile::FallsThrough(op)) {
        for (State& path : paths) Leave(index, std::move(path));
        return;
      }
      if (classfile::IsInvoke(op)) {
        paths = Call(index, std::move(paths));
      } else {
        Advance(index, paths);
      }
      if (!fixpoint_.valid() || !run_.status.ok() || run_.budget <= 0) return;
      if (paths.size() > kMostInABlock) Thin(index, paths);
    }
    for (State& path : paths) FlowTo(last, last + 1, std::move(path));
  }

  void Advance(size_t index, std::vector<State>& paths) {
    for (size_t i = 0, known = paths.size(); i < known; ++i) {
      std::vector<State> split = SplitOnField(run_, paths[i], At(index));
      if (split.empty()) continue;
      paths[i] = std::move(split.front());
      std::move(split.begin() + 1, split.end(), std::back_inserter(paths));
    }
    for (State& path : paths) fixpoint_.Require(Execute(run_, path, At(index)));
  }

  std::vector<State> Call(size_t index, std::vector<State> paths) {
    Successors successors;
    for (State& path : paths)
      fixpoint_.Require(Invoke(run_, std::move(path), At(index), successors));
    for (State& thrown : successors.thrown) Throw(index, std::move(thrown));
    return std::move(successors.normal);
  }

  void Thin(size_t index, std::vector<State>& paths) {
    Partition merged;
    for (State& path : paths) Add(merged, std::move(path), index, false);
    paths.clear();
    for (Partition::Entry& entry : merged.entries) paths.push_back(std::move(entry.state));
  }

  void Leave(size_t index, State state) {
    const classfile::Instruction& instruction = code_.instructions[index];
    const classfile::Opcode op = instruction.opcode;
    const size_t pops = classfile::kOpcodes[op].pops;
    fixpoint_.Require(pops <= state.frame.Depth());
    if (!fixpoint_.valid()) return;
    if (op == classfile::kAthrow || classfile::IsReturn(op)) {
      state.result = pops == 0 ? kNoNode : state.Peek(pops - 1);
      return op == classfile::kAthrow ? Throw(index, std::move(state))
                                      : Exit(returned_, index, std::move(state));
    }
    if (op == classfile::kRet) {
      const Node& address = state.heap[instruction.operand < state.frame.locals
                                           ? state.frame.slots[instruction.operand]
                                           : kNoNode];
      if (address.Is(kAddress) && address.IsNumber()) FlowTo(index, address.low, State(state));
      return;
    }
    if (classfile::IsSubroutineCall(op)) fixpoint_.Require(Execute(run_, state, At(index)));
    if (pops == 0) return FlowTo(index, instruction.operand, std::move(state));
    Fixpoint::ForEachEdge(code_, index, [&](size_t target, int edge) {
      State way = state;
      if (!AssumeEdge(code_, index, edge, way)) return;
      way.heap[kNoNode] = {};
      way.frame.top -= pops;
      way.trail =
          run_.trail.Add(way.trail, {.place = At(index), .detail = static_cast<uint32_t>(target)});
      FlowTo(index, target, std::move(way));
    });
  }

  void Exit(Partition& exits, size_t index, State state) {
    state.frame.top = state.frame.locals = 0;
    if (run_.frames.size() > 1) {
      Add(exits, std::move(state), index, false);
      return;
    }
    // The root's caller has the result, or what was constructed, and all else is dropped.
    run_.Use(state, state.result, false);
    for (const NodeId constructed : std::exchange(state.callers, {})) {
      if (&exits == &returned_) Release(state.heap, constructed);
    }
    Release(state.heap, std::exchange(state.result, kNoNode));
    state.heap.EraseIf(kStatics,
                       [](const Edge& edge) { return edge.key.kind() != Key::kCaptured; });
    Add(exits, std::move(state), index, false);
  }

  // An exception whose class is unknown goes no further than the handlers that name one.
  void Throw(size_t index, State state) {
    const Hierarchy& hierarchy = run_.world.code.hierarchy();
    const Node thrown = state.heap[state.result];
    const std::string_view type = thrown.type == kThrowable ? "" : thrown.type;
    const bool complete = hierarchy.IsComplete(type);
    // A `finally` only passes an exception on.
    if (!state.exceptional || code_.instructions[index].opcode != classfile::kAthrow ||
        thrown.Is(kExact)) {
      state.trail = run_.trail.Add(state.trail,
                                   {.kind = Step::Kind::kThrow, .place = At(index), .text = type});
    }
    state.exceptional = true;
    bool offered = false;
    for (const classfile::Handler& handler : code_.handlers) {
      if (!handler.Covers(index)) continue;
      const std::string_view caught =
          run_.world.code.OwnerOf(id_).file->pool.ClassName(handler.type);
      const bool surely =
          caught.empty() || caught == kThrowable || hierarchy.IsSubtype(type, caught);
      if (!surely && complete && (thrown.Is(kExact) || !hierarchy.IsSubtype(caught, type)))
        continue;
      Catch(index, handler, state, surely ? type : caught);
      offered = true;
      if (surely) return;
    }
    const bool checked = hierarchy.IsSubtype(type, kException) &&
                         !hierarchy.IsSubtype(type, "java/lang/RuntimeException");
    const auto admits = [&](std::string_view declared) {
      return hierarchy.IsSubtype(type, declared) || hierarchy.IsSubtype(declared, type);
    };
    if (complete ? !checked || std::ranges::any_of(method_.throws, admits) : !offered)
      Exit(thrown_, index, std::move(state));
  }

  void Catch(size_t index, const classfile::Handler& handler, State state, std::string_view type) {
    classfile::MachineState<NodeId>& frame = state.frame;
    fixpoint_.Require(frame.locals < frame.slots.size());
    if (!fixpoint_.valid()) return;
    Release(state.heap, std::exchange(state.result, kNoNode));
    frame.top = frame.locals + 1;
    frame.slots[frame.locals] = state.heap.Add({.type = type, .null = Tri::kNo});
    FlowTo(index, handler.target, std::move(state));
  }

  Run& run_;
  const MethodId id_;
  const MethodInfo& method_;
  const classfile::Code& code_;
  const ControlFlow flow_;
  const std::vector<uint64_t> live_;
  std::vector<Partition> blocks_;
  Fixpoint fixpoint_;
  Partition returned_;
  Partition thrown_;
};

}  // namespace

Successors Interpret(Run& run, Run::Frame frame, State state, NodeId receiver,
                     std::span<const NodeId> arguments) {
  const MethodInfo& method = run.world.code[frame.method];
  state.frame = classfile::MachineState<NodeId>(*method.code);
  size_t local = 0;
  const auto pass = [&](NodeId value, int slots) {
    if (local < state.frame.locals) state.frame.slots[local] = value;
    local += slots;
  };
  if (!method.IsStatic()) pass(receiver, 1);
  const auto types = classfile::ParameterTypes(method.descriptor);
  for (size_t i = 0; i < std::min(types.size(), arguments.size()); ++i)
    pass(arguments[i], classfile::SlotsOf(types[i]));
  if (method.IsSynchronized() && receiver != kNoNode) state.heap[receiver].traits |= kLocked;
  run.frames.push_back(frame);
  Successors exits = Activation(run, frame.method).Go(std::move(state));
  run.frames.pop_back();
  return exits;
}

std::vector<Stored> InterpretRoot(Run& run, MethodId root) {
  const MethodInfo& method = run.world.code[root];
  State state(*method.code);
  const std::string_view owner = run.world.code.OwnerOf(root).file->Name();
  const NodeId receiver =
      method.IsStatic() ? kNoNode : state.heap.Add({.type = owner, .null = Tri::kNo});
  // If a constructor throws, nobody can close what it has put in its object's fields.
  if (method.name == guards::kConstructor && run.goal.watched == kNone &&
      run.world.graph.InterestOf(root).active.Meets(run.world.rules.ending())) {
    state.heap[receiver].traits |= kLocal;
    state.callers.push_back(receiver);
  }
  std::vector<NodeId> arguments;
  for (const std::string_view type : classfile::ParameterTypes(method.descriptor)) {
    state.heap[arguments.emplace_back(state.heap.Add(Node::Of(type)))].inputs = kParameters;
  }
  std::vector<Stored> stored;
  for (const State& exit : Interpret(run, {root}, std::move(state), receiver, arguments).normal) {
    for (const Edge& store : exit.heap.EdgesOf(kStatics)) {
      Stored& value = stored.emplace_back();
      value.node = value.heap.Graft(exit.heap, store.to, [&](const Edge& edge) {
        const Node& held = exit.heap[edge.to];
        if (edge.key.kind() == Key::kRecord)
          return std::ranges::any_of(run.world.rules[edge.key.rule()].flags,
                                     &guards::Flag::set_once);
        if (edge.key.kind() == Key::kFlag)
          return run.world.rules[edge.key.rule()].flags[edge.key.flag()].set_once;
        if (edge.key.kind() == Key::kFinal) return held.Is(kHardCoded) && !held.IsArray();
        return edge.key.kind() == Key::kLength || edge.key.kind() == Key::kMark ||
               edge.key.kind() == Key::kElement;
      });
    }
  }
  return stored;
}

bool MayMatter(const Run& run, const State& state, Place place) {
  const auto is_handled = [&](Place at) {
    return at && std::ranges::any_of(
                     run.world.code[at.method].code->handlers,
                     [&](const classfile::Handler& handler) { return handler.Covers(at.index); });
  };
  return is_handled(place) || std::ranges::any_of(run.frames, is_handled, &Run::Frame::call) ||
         Owes(state.heap, run.world.rules);
}

}  // namespace weft::check
