#include "weaver/guards/routines.h"

#include <algorithm>
#include <atomic>

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"
#include "weaver/classes/generated_class.h"
#include "weaver/guards/event_compiler.h"

namespace weft::guards {
namespace {

using Op = Expr::Op;

// A longer method is not worth its copy in every caller.
constexpr size_t kLongestInlined = 600;
// What one level of an expression may keep on the stack, and what a statement may beneath it.
constexpr uint32_t kSlotsPerLevel = 6;

std::string NewName() {
  static std::atomic<int> made = 0;
  return absl::StrCat("java/lang/WeftGuard", ++made);
}

uint32_t DepthOf(const Expr& expr) {
  uint32_t deepest = 0;
  for (const Expr& operand : expr.operands) deepest = std::max(deepest, DepthOf(operand));
  return deepest + 1;
}

uint32_t StackFor(uint32_t depth) { return kSlotsPerLevel * (depth + 2); }

std::string KeyOf(const GuardedCall& call) {
  std::string key = absl::StrCat(static_cast<int>(call.kind), call.descriptor,
                                 call.local_rule.value_or(UINT32_MAX), call.local_is_born);
  for (const Match& match : call.matches) {
    absl::StrAppend(&key, " ", match.rule, ",", static_cast<int>(match.test), ",",
                    absl::Hex(match.event), ",", match.handed_over);
  }
  for (const Expr* fact : call.facts) absl::StrAppend(&key, ";", absl::Hex(fact));
  return key;
}

// Leaves `method.descriptor` to the caller. Returns the depth of its deepest expression, or empty
// if there is nothing to do at that time.
std::optional<uint32_t> ChooseParameters(const GuardedCall& call, bool after,
                                         Routine::Method& method) {
  std::optional<uint32_t> depth;
  for (const Match& match : call.matches) {
    const Event* const event = match.event;
    if (event == nullptr ? after : after ? !ActsAfter(*event) : !ActsBefore(*event)) continue;
    depth = depth.value_or(1);
    method.arguments |= event == nullptr;
    if (event == nullptr) continue;
    method.receiver |= call.kind == Call::Kind::kInstance || match.test == Match::Test::kOwner ||
                       (call.constructs() && after);
    method.result |= event->creates;
    method.state |= call.local_rule == match.rule && !call.local_is_born;
    ForEachExpr(*event, after, [&](const Expr& expr) {
      depth = std::max(*depth, DepthOf(expr));
      method.arguments |= expr.Any([](const Expr& e) { return e.op == Op::kArgument; });
      method.result |= expr.Any([](const Expr& e) { return e.op == Op::kResult; });
    });
  }
  method.result &= after && !call.descriptor.ends_with('V');
  return depth;
}

// False if it is too long.
bool CompileMethod(const Runtime& runtime, bool after, Routine& routine,
                   GeneratedClass& generated) {
  const GuardedCall& call = routine.call;
  Routine::Method& method = after ? routine.after : routine.before;
  const std::optional<uint32_t> depth = ChooseParameters(call, after, method);
  if (!depth) return true;

  RoutineFrame frame(generated.pool(), runtime, routine);
  method.descriptor += '(';
  const auto parameter = [&](std::string_view type) {
    method.descriptor += type;
    return frame.NewLocal(type);
  };
  if (method.result) frame.result = parameter(classfile::ShapeOf(call.descriptor).result);
  if (method.receiver) frame.receiver = parameter(kObjectType);
  for (const std::string_view type : classfile::ParameterTypes(call.descriptor)) {
    if (method.arguments) frame.arguments.push_back(parameter(type));
  }
  const std::optional state = method.state ? std::optional(parameter(kObjectType)) : std::nullopt;
  frame.site = parameter("I");
  const bool returns_state = after && call.local_is_born;
  absl::StrAppend(&method.descriptor, ")", returns_state ? kObjectType : "V");

  if (state) {
    frame.Load(*state);
    frame.out.CheckCast(kState);
  }
  if (returns_state) frame.out.Op(classfile::kAconstNull);
  if (state || returns_state) frame.confined_state = frame.Keep(kStateType);
  after ? EventCompiler(frame).WriteAfter() : EventCompiler(frame).WriteBefore();
  if (returns_state) frame.Load(*frame.confined_state);
  const classfile::Opcode exit = returns_state ? classfile::kAreturn : classfile::kReturn;
  GeneratedClass::Body body{frame.out.Op(exit).Take(), StackFor(*depth), frame.locals()};

  frame.out.Op(classfile::kPop);
  frame.Invoke(kGuards, "lostTrack", "()V");
  if (returns_state) frame.out.Op(classfile::kAconstNull);
  body.on_out_of_memory = frame.out.Op(exit).Take();
  const std::string_view name = after ? "after" : "before";
  if (body.bytecode.size() > kLongestInlined) {
    generated.AddMethod(name, method.descriptor, body, {});
  } else {
    generated.AddMethod(name, method.descriptor, body, {runtime.force_inline});
  }
  return body.bytecode.size() <= INT16_MAX;
}

}  // namespace

const Routine& Routines::For(GuardedCall call) {
  std::string key = KeyOf(call);
  std::unique_lock lock(mutex_);
  if (const auto found = by_key_.find(key); found != by_key_.end()) return found->second;
  // Compiling asks the JVM about classes.
  lock.unlock();
  Routine routine{std::move(call), NewName()};
  GeneratedClass generated(routine.class_name);
  if (CompileMethod(runtime_, false, routine, generated) &&
      CompileMethod(runtime_, true, routine, generated) && !generated.pool().overflowed()) {
    routine.bytes = generated.Write();
  }
  lock.lock();
  return by_key_.try_emplace(std::move(key), std::move(routine)).first->second;
}

Routine Routines::Ending(uint32_t rule) const {
  Routine routine{.class_name = NewName()};
  GeneratedClass generated(routine.class_name);
  const Rule& own = runtime_.rules[rule];
  for (const bool blames : {false, true}) {
    RoutineFrame frame(generated.pool(), runtime_, routine);
    frame.rule = rule;
    frame.subject_state = frame.NewLocal(kStateType);
    const RoutineFrame::Local wanted = frame.NewLocal("I");
    // Flags alone raise no question that needs a site.
    frame.out.PushInt(0);
    frame.site = frame.Keep("I");
    ExprCompiler exprs(frame);
    uint32_t depth = 1;
    for (int32_t index = 0; index < std::ssize(own.at_end); ++index) {
      const Check& check = own.at_end[index];
      const Expr* const flag = FirstFlag(check.condition);
      depth = std::max(depth, DepthOf(check.condition));
      if (!blames) {
        routine.checks.push_back({&own, &check, flag == nullptr ? nullptr : &exprs.FlagOf(*flag)});
        exprs.Push(check.condition, Form::kTruth);
        frame.out.Unless(classfile::kIfne,
                         [&] { frame.out.PushInt(index).Op(classfile::kIreturn); });
      } else if (flag != nullptr) {
        frame.Load(wanted);
        frame.out.PushInt(index).Unless(classfile::kIfIcmpne, [&] {
          exprs.PushFlag(*flag, false);
          frame.Invoke(kState, "word", "(SI)J");
          frame.out.Op(classfile::kLreturn);
        });
      }
    }
    blames ? frame.out.Op(classfile::kLconst0).Op(classfile::kLreturn)
           : frame.out.PushInt(-1).Op(classfile::kIreturn);
    generated.AddMethod(blames ? "blamed" : "failed",
                        absl::StrCat("(", kStateType, blames ? "I)J" : ")I"),
                        {frame.out.Take(), StackFor(depth), frame.locals()}, {});
  }
  routine.bytes = generated.Write();
  return routine;
}

}  // namespace weft::guards
