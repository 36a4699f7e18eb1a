#include "analysis/check/symbolic/calls.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "analysis/check/symbolic/events.h"
#include "analysis/check/symbolic/exceptions.h"
#include "analysis/check/symbolic/interpreter.h"
#include "analysis/check/symbolic/library/jdk_values.h"
#include "analysis/check/symbolic/library/opaque_calls.h"
#include "analysis/check/symbolic/library/repeated_queries.h"
#include "analysis/check/symbolic/state/comparisons.h"
#include "analysis/check/symbolic/state/ownership.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using Kind = Invocation::Kind;

// The most instructions in a method that is stepped into, by the reason for it.
constexpr size_t kForAGetter = 4;
constexpr size_t kForATest = 24;
constexpr size_t kForFlagsOfOthers = 80;
constexpr size_t kForValues = 200;
constexpr size_t kForOurObjects = 600;
constexpr size_t kMostOverriders = 8;
constexpr int kDeepestLambda = 3;

// Whether it may return a text, a number or a key, or fill an array.
bool MakesValues(std::string_view descriptor) {
  const std::string_view result = classfile::ShapeOf(descriptor).result;
  return result == "I" || result == "J" || result.ends_with("Ljava/lang/String;") ||
         result.starts_with("Ljavax/") || result.starts_with("Ljava/security/") ||
         absl::StrContains(descriptor, "[B") || absl::StrContains(descriptor, "[C");
}

bool GivesSize(const World& world, MethodId method) {
  const uint32_t count = world.code[method].code->instructions.size();
  const Place call = {method, count - 2};
  const Callee* callee = count >= 2 && classfile::IsInvoke(world.code.At(call).opcode)
                             ? world.graph.CalleeAt(call)
                             : nullptr;
  return callee != nullptr && GuessOf(callee->ref).Has(Does::kMeasures);
}

class Caller {
 public:
  // `nesting` counts the lambdas that are being tried for the call at `place`.
  Caller(Run& run, Place place, Successors& successors, int nesting = 0)
      : run_(run),
        code_(run.world.code),
        place_(place),
        successors_(successors),
        nesting_(nesting),
        descriptor_(code_.MemberAt(place).descriptor) {}

  bool Go(State state) {
    const classfile::Instruction& instruction = code_.At(place_);
    const auto [pops, pushes] = EffectOf(instruction, code_.OwnerOf(place_.method).file->pool);
    if (pops > state.frame.Depth() || state.frame.top - pops + pushes > state.frame.slots.size())
      return false;
    state.frame.top -= pops;
    Invocation call{place_, run_.world.graph.CalleeAt(place_)};
    const NodeId* operand = state.frame.slots.data() + state.frame.top;
    if (instruction.opcode != classfile::kInvokestatic &&
        instruction.opcode != classfile::kInvokedynamic) {
      call.kind = instruction.opcode == classfile::kInvokespecial ? Kind::kSpecial : Kind::kVirtual;
      call.receiver = *operand++;
    }
    for (const std::string_view type : classfile::ParameterTypes(descriptor_)) {
      if (operand >= state.frame.slots.data() + state.frame.top + pops) return false;
      call.arguments.push_back(*operand);
      operand += classfile::SlotsOf(type);
    }
    if (instruction.opcode == classfile::kInvokedynamic) {
      const NodeId made =
          call.callee != nullptr ? MakeLambda(state, call) : LinkDynamically(state.heap, call);
      Return(std::move(state), made);
    } else if (call.callee != nullptr) {
      Call({std::move(state), std::move(call)});
    }
    return true;
  }

 private:
  void Return(State state, NodeId result) {
    for (int slot = 0; slot < classfile::SlotsOf(classfile::ShapeOf(descriptor_).result); ++slot) {
      state.frame.slots[state.frame.top++] = slot == 0 ? result : kNoNode;
    }
    state.heap[kNoNode] = {};
    successors_.normal.push_back(std::move(state));
  }

  NodeId LinkDynamically(Heap& heap, const Invocation& call) {
    if (code_.MemberAt(place_).name.starts_with("makeConcat"))
      return Concatenate(run_, heap, place_, call.arguments);
    for (const NodeId argument : call.arguments) Escape(heap, run_.world.rules, argument);
    return heap.Add(Node::Of(classfile::ShapeOf(descriptor_).result));
  }

  NodeId MakeLambda(State& state, const Invocation& made) {
    const NodeId lambda = state.heap.Add({.origin = place_, .traits = kLocal, .null = Tri::kNo});
    for (size_t i = 0; i < made.arguments.size(); ++i)
      state.heap.Set(lambda, {Key::kCaptured, i}, made.arguments[i]);
    // Whoever is given it may call it, with anything.
    const bool checks = std::ranges::any_of(made.callee->matches, &Match::Checks);
    if (checks || std::ranges::count(run_.goal.entered, made.callee->declared) > 0) {
      Outcome trial{state, {.receiver = lambda}};
      Successors ignored;
      if (Redirect(trial.state.heap, trial.call))
        Caller(run_, place_, ignored, nesting_ + 1).Call(std::move(trial), false);
    }
    return lambda;
  }

  // Makes a call of a lambda one of its body. Arguments that are missing are unknown.
  bool Redirect(Heap& heap, Invocation& call) const {
    const Place origin = heap[call.receiver].origin;
    const Callee* body = run_.world.graph.CalleeAt(origin);
    if (body == nullptr || body->handle_kind == classfile::kRefNewInvokeSpecial) return false;
    const size_t captured = classfile::ParameterTypes(code_.MemberAt(origin).descriptor).size();
    for (size_t i = captured; i-- > 0;)
      call.arguments.insert(call.arguments.begin(), heap.Get(call.receiver, {Key::kCaptured, i}));
    const bool is_static = body->handle_kind == classfile::kRefInvokeStatic;
    call.arguments.resize(classfile::ParameterTypes(body->ref.descriptor).size() +
                          (is_static ? 0 : 1));
    call.receiver = is_static ? kNoNode : call.arguments.front();
    if (!is_static) call.arguments.erase(call.arguments.begin());
    call.kind = is_static ? Kind::kStatic : Kind::kVirtual;
    call.callee = body;
    call.place = origin;
    return true;
  }

  void Call(Outcome before, bool returns = true) {
    Invocation& call = before.call;
    Heap& heap = before.state.heap;
    const Place origin = heap[call.receiver].origin;
    if (origin && code_.MemberAt(origin).name == call.callee->ref.name) Redirect(heap, call);
    run_.Use(before.state, call.receiver, true);
    heap.Erase(call.receiver, Key::kPending);
    for (const NodeId argument : call.arguments) run_.Use(before.state, argument, false);
    if (!heap.EdgesOf(call.receiver).empty()) AssumeNull(heap, call.receiver, false);
    BeforeCall(run_, before.state, call);
    if (run_.world.rules.IsAsked(call.callee->ref.name))
      heap.Note(heap.Viewed(call.receiver), {Key::kAsked, call.callee->ref.name});

    std::vector<Outcome> returned;
    const MethodId target = TargetOf(heap, call);
    const bool steps_in = target != kNone && IsWorthIt(heap, call, target);
    ThrowDeclared(before, steps_in ? target : kNone);
    // A method of the goal's chain is run each time, for its findings.
    if (steps_in && std::ranges::count(run_.goal.entered, target) == 0)
      call.result = EarlierOptional(heap, call);
    if (call.result != kNoNode) {
      returned.push_back(std::move(before));
    } else if (steps_in) {
      StepInto(std::move(before), target, returned);
      for (Outcome& outcome : returned) RememberOptional(outcome.state.heap, outcome.call);
    } else {
      TryAction(before);
      if (target == kNone) TryOverriders(before, returned);
      for (Outcome& way : RunFunction(std::move(before))) PassOver(run_, std::move(way), returned);
    }
    if (!returns) return;
    std::vector<Outcome> outcomes;
    for (Outcome& outcome : returned) {
      if (outcome.call.Constructs()) outcome.call.result = outcome.call.receiver;
      AfterCall(run_, std::move(outcome), outcomes);
    }
    for (Outcome& outcome : outcomes) Return(std::move(outcome.state), outcome.call.result);
  }

  // Judges what `forEach` ensures after one turn of its action. That path ends there.
  void TryAction(const Outcome& before) {
    Invocation call = before.call;
    if (!call.model().Has(Does::kCalls) || call.arguments.size() != 1 || call.matches.empty())
      return;
    const NodeId action = std::exchange(call.arguments[0], kNoNode);
    if (!before.state.heap[action].origin || nesting_ >= kDeepestLambda) return;
    Outcome trial{before.state, {.receiver = action}};
    if (!Redirect(trial.state.heap, trial.call)) return;
    trial.state.callers.push_back(call.receiver);
    Successors turned;
    Caller(run_, place_, turned, nesting_ + 1).Call(std::move(trial));
    std::vector<Outcome> ignored;
    for (State& state : turned.normal) {
      call.receiver = state.callers.back();
      AfterCall(run_, {std::move(state), call}, ignored);
    }
  }

  // A lambda that holds a resource is run once for the method that calls it, which so need not be
  // given it. Whatever the lambda leaves open is then still ours.
  std::vector<Outcome> RunFunction(Outcome before) {
    const Model& model = before.call.model();
    size_t operand = kReceiver;
    for (const Does effect : {Does::kCalls, Does::kRuns, Does::kViews})
      operand = std::max(operand, model.Operand(effect).value_or(kReceiver));
    const NodeId function = before.call.Operand(operand);
    std::vector<Outcome> ways;
    if (operand != kReceiver && nesting_ < kDeepestLambda && before.state.heap[function].origin &&
        HoldsDebt(before.state.heap, run_.world.rules, function)) {
      Outcome trial{before.state, {.receiver = function}};
      std::vector<NodeId>& saved = trial.state.callers;
      const size_t below = saved.size();
      saved.push_back(before.call.receiver);
      saved.insert(saved.end(), before.call.arguments.begin(), before.call.arguments.end());
      Successors turned;
      if (Redirect(trial.state.heap, trial.call))
        Caller(run_, place_, turned, nesting_ + 1).Call(std::move(trial));
      for (State& state : turned.normal) {
        for (; state.frame.top > before.state.frame.top; --state.frame.top)
          Release(state.heap, state.Peek(0));
        Invocation call = before.call;
        call.receiver = state.callers[below];
        std::copy_n(state.callers.data() + below + 1, call.arguments.size(),
                    call.arguments.begin());
        call.arguments[operand - 1] = kNoNode;
        state.callers.resize(below);
        ways.push_back({std::move(state), std::move(call)});
      }
    }
    if (ways.empty()) ways.push_back(std::move(before));
    return ways;
  }

  // A class may leave a constant, such as an algorithm's name, to its subclasses. Each is a path on
  // which the object is of that class, so that two such answers agree.
  void TryOverriders(const Outcome& before, std::vector<Outcome>& returned) {
    const Invocation& call = before.call;
    const MethodId declared = call.callee->declared;
    const Node& receiver = before.state.heap[call.receiver];
    if (!run_.goal.values || call.kind != Kind::kVirtual || declared == kNone ||
        !call.arguments.empty() || call.receiver <= kStatics || receiver.Is(kExact) ||
        !MakesValues(code_[declared].descriptor) ||
        code_[declared].overriders.size() > kMostOverriders) {
      return;
    }
    std::vector<MethodId> bodies = code_[declared].overriders;
    bodies.push_back(declared);
    for (const MethodId body : bodies) {
      const std::string_view type = code_.OwnerOf(body).file->Name();
      const auto extends = [&](std::string_view known) {
        return known.empty() || code_.hierarchy().IsSubtype(type, known);
      };
      if (Runnable(body, call) == kNone || code_[body].code->instructions.size() > kForAGetter ||
          !extends(call.callee->ref.owner) || !extends(receiver.type)) {
        continue;
      }
      Outcome pinned = before;
      pinned.state.heap[call.receiver].type = type;
      pinned.state.heap[call.receiver].traits |= kExact;
      StepInto(std::move(pinned), body, returned);
    }
  }

  // The one method with code that the call runs, or `kNone`.
  MethodId TargetOf(const Heap& heap, const Invocation& call) const {
    const Callee& callee = *call.callee;
    MethodId target = callee.declared;
    const Node& receiver = heap[call.receiver];
    if (call.kind == Kind::kVirtual && receiver.Is(kExact) && !IsJdk(receiver.type)) {
      target = code_.FindMethod({receiver.type, callee.ref.name, callee.ref.descriptor});
    } else if (target != kNone) {
      for (const MethodId entered : run_.goal.entered) {
        if (entered == target || std::ranges::count(code_[entered].overrides, target) > 0)
          return Runnable(entered, call);
      }
      if (call.kind == Kind::kVirtual && !code_[target].overriders.empty()) return kNone;
    }
    return target == kNone ? kNone : Runnable(target, call);
  }

  MethodId Runnable(MethodId target, const Invocation& call) const {
    const bool fits =
        code_[target].code && code_[target].IsStatic() == (call.kind == Kind::kStatic);
    return fits && std::ranges::count(run_.frames, target, &Run::Frame::method) == 0 ? target
                                                                                     : kNone;
  }

  bool IsWorthIt(const Heap& heap, const Invocation& call, MethodId target) const {
    const Goal& goal = run_.goal;
    if (std::ranges::count(goal.entered, target) > 0) return true;
    if (call.model().from_spec) return false;
    if (std::ssize(run_.frames) > goal.depth + std::ssize(goal.entered)) return false;
    const size_t size = code_[target].code->instructions.size();
    const Interest& interest = run_.world.graph.InterestOf(target);
    Cargo cargo;
    AddCargo(heap, call.receiver, cargo);
    for (const NodeId argument : call.arguments) AddCargo(heap, argument, cargo);
    // A shipped rule describes an interface, whose implementations need not be looked into.
    const bool described = std::ranges::any_of(call.matches, [&](const Match* match) {
      return run_.world.rules[match->rule].shipped && call.callee->ref.name != "close";
    });
    if (described) return false;
    if (cargo.ours || call.callee->yields.Meets(interest.near) ||
        interest.near.Meets(run_.world.rules.custom()))
      return size <= kForOurObjects;
    if (goal.values && (size <= kForATest || MakesValues(code_[target].descriptor)))
      return size <= kForValues;
    if (!call.callee->births.empty()) return size <= kForValues;
    if (run_.frames.size() > goal.entered.size() + 2) return false;
    if (cargo.rules.Meets(interest.events)) return size <= kForFlagsOfOthers;
    // A getter or a test may be about a collection.
    const std::string_view result = classfile::ShapeOf(code_[target].descriptor).result;
    // So may an assertion, which throws unless it is given true.
    if (result == "V" && call.kind == Kind::kStatic)
      return size <= kForATest &&
             std::ranges::count(classfile::ParameterTypes(code_[target].descriptor), "Z") > 0;
    if (result == "I") return size <= kForAGetter && GivesSize(run_.world, target);
    return result == "Z" ? size <= kForATest : size <= kForAGetter && result.starts_with("Ljava/");
  }

  // Of a method that is stepped into, only what it declares and cannot be seen to throw.
  void ThrowDeclared(const Outcome& before, MethodId stepped) {
    if (stepped != kNone &&
        (code_[stepped].has_throw || !run_.world.graph.InterestOf(stepped).near.empty()))
      return;
    const Invocation& call = before.call;
    for (const std::string_view type : ExceptionsOf(run_, before.state.heap, place_, call)) {
      if (stepped != kNone && std::ranges::count(code_[stepped].throws, type) == 0) continue;
      if (!MayMatter(run_, before.state, place_)) continue;
      State state = before.state;
      // It may have taken its arguments over first.
      const bool takes_over = call.callee->home != Callee::Home::kJdk
                                  ? stepped == kNone
                                  : call.Constructs() && !call.model().Has(Does::kRejects);
      for (size_t i = 0; takes_over && i < call.arguments.size(); ++i) {
        if (!call.callee->IsModelled() || !call.model().Spares(OperandOfParameter(i)))
          Escape(state.heap, run_.world.rules, call.arguments[i]);
      }
      if (takes_over && call.matches.empty() && call.callee->declared != kNone)
        Escape(state.heap, run_.world.rules, call.receiver);
      state.result = state.heap.Add({.type = type, .null = Tri::kNo});
      Throw(std::move(state), call);
    }
  }

  void Throw(State state, const Invocation& call) {
    AfterThrow(run_, state, call);
    // Nobody is expected to guard against a failure to close.
    if (call.callee->ref.name == "close" || call.model().Has(Does::kCloses)) ExcuseAll(state.heap);
    successors_.thrown.push_back(std::move(state));
  }

  void StepInto(Outcome before, MethodId target, std::vector<Outcome>& returned) {
    State& state = before.state;
    const Invocation& call = before.call;
    const classfile::MachineState<NodeId> frame = state.frame;
    const size_t below = state.callers.size();
    state.callers.insert(state.callers.end(), frame.Used().begin(), frame.Used().end());
    state.callers.push_back(call.receiver);
    state.callers.insert(state.callers.end(), call.arguments.begin(), call.arguments.end());
    const uint32_t trail = state.trail;
    const bool locks = code_[target].IsSynchronized() && !state.heap[call.receiver].Is(kLocked);
    if (!run_.goal.entered.empty() && run_.goal.entered.back() == target) run_.entered = true;

    state.trail = run_.trail.Add(state.trail, {.kind = Trail::Step::Kind::kEnter, .place = place_});
    Successors exits =
        Interpret(run_, {target, place_}, std::move(state), call.receiver, call.arguments);
    // What a constructor leaves behind as it throws is its own fault.
    const auto resume = [&](State& exit, bool hands_up) {
      Invocation resumed = call;
      const NodeId* saved = exit.callers.data() + below;
      exit.frame = frame;
      std::copy_n(saved, frame.top, exit.frame.slots.data());
      resumed.receiver = saved[frame.top];
      std::copy_n(saved + frame.top + 1, call.arguments.size(), resumed.arguments.begin());
      exit.callers.resize(below);
      if (!run_.trail.HasEventsSince(exit.trail, trail)) exit.trail = trail;
      if (locks) exit.heap[resumed.receiver].Drop(kLocked);
      for (const NodeId given : {exit.result, hands_up ? resumed.receiver : kNoNode})
        HandUp(exit.heap, given, target, place_);
      return resumed;
    };
    for (State& exit : exits.normal) {
      Invocation resumed = resume(exit, true);
      resumed.result = std::exchange(exit.result, kNoNode);
      returned.push_back({std::move(exit), std::move(resumed)});
    }
    for (State& exit : exits.thrown) {
      const Invocation resumed = resume(exit, !call.Constructs());
      Throw(std::move(exit), resumed);
    }
  }

  Run& run_;
  const Codebase& code_;
  const Place place_;
  Successors& successors_;
  const int nesting_;
  const std::string_view descriptor_;
};

}  // namespace

bool Invoke(Run& run, State state, Place place, Successors& successors) {
  return Caller(run, place, successors).Go(std::move(state));
}

}  // namespace weft::check
