#include "weaver/guards/guard_plan.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "analysis/guards/call_facts.h"
#include "analysis/sites/constructions.h"
#include "analysis/sites/site_finder.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"

namespace weft::guards {
namespace {

using classfile::Instruction;

std::string Erased(std::string_view descriptor) {
  const auto erase = [](std::string_view type) {
    return classfile::IsReference(type) ? kObjectType : type;
  };
  std::string erased = "(";
  for (const std::string_view type : classfile::ParameterTypes(descriptor)) erased += erase(type);
  return absl::StrCat(erased, ")", erase(classfile::ShapeOf(descriptor).result));
}

// A state that is shared, or judged when its object is dropped, needs the table.
bool FitsInLocal(const Rule& rule) {
  return !rule.flags.empty() && rule.at_end.empty() &&
         std::ranges::none_of(rule.events, [](const Event& event) {
           return std::ranges::count(event.then, Effect::Kind::kShare, &Effect::kind) > 0;
         });
}

class Planner {
 public:
  Planner(const classfile::ClassFile& file, const classfile::Member& method,
          const classfile::Code& code, const std::vector<classfile::BootstrapMethod>& bootstraps,
          const GuardOptions& options, std::span<const Proof> proofs)
      : file_(file),
        pool_(file.pool),
        code_(code),
        bootstraps_(bootstraps),
        options_(options),
        caller_{file.Name(), pool_.Utf8(method.name), pool_.Utf8(method.descriptor)},
        is_bridge_((method.access & classfile::kAccBridge) != 0),
        old_format_(file.major_version < kFirstWithClassConstants),
        facts_(file, method, code, options.hierarchy) {
    if (proofs.empty()) return;
    const std::string name = classfile::ToUtf8(caller_.name);
    const std::string descriptor = classfile::ToUtf8(caller_.descriptor);
    for (const Proof& proof : proofs) {
      if (proof.method == name && proof.descriptor == descriptor) proofs_.push_back(&proof);
    }
  }

  absl::StatusOr<GuardPlan> Run() && {
    for (size_t index = 0; index < code_.instructions.size(); ++index) {
      const classfile::Opcode op = code_.instructions[index].opcode;
      if (op == classfile::kInvokedynamic) {
        AddReference(index);
      } else if (classfile::IsInvoke(op)) {
        WEFT_RETURN_IF_ERROR(AddCall(index));
      }
    }
    Confine();
    for (size_t i = 0; i < calls_.size(); ++i) {
      const Routine& routine = options_.routines.For(std::move(calls_[i]));
      if (routine.bytes.empty())
        return absl::ResourceExhaustedError("the rules for one of its calls are too large");
      plan_.guards[i].guard.routine = &routine;
      plan_.guards[i].guard.ids += routine.questions.size();
    }
    std::erase_if(plan_.guards, [](const PlannedGuard& planned) {
      return planned.guard.routine->before.descriptor.empty() &&
             planned.guard.routine->after.descriptor.empty();
    });
    return std::move(plan_);
  }

 private:
  static constexpr uint16_t kFirstWithClassConstants = 49;

  absl::Status AddCall(size_t index) {
    const Instruction& instruction = code_.instructions[index];
    Call call{
        .callee = pool_.Member(instruction.operand), .caller = caller_, .continues = is_bridge_};
    const Construction* construction = nullptr;
    if (instruction.opcode == classfile::kInvokestatic) {
      call.kind = Call::Kind::kStatic;
    } else if (call.callee.name == kConstructor) {
      call.kind = Call::Kind::kNew;
      // Most constructors concern no rule, and spare the method its dataflow.
      if (options_.matcher.Find(call, options_.hierarchy).empty()) return absl::OkStatus();
      if (!constructions_) {
        WEFT_ASSIGN_OR_RETURN(constructions_, FindConstructions(code_, pool_));
      }
      const auto found = std::ranges::find(constructions_->calls, index, &Construction::call);
      if (found != constructions_->calls.end()) construction = &*found;
      call.continues = construction == nullptr;
      if (call.continues) call.kind = Call::Kind::kChained;
    } else if (instruction.opcode == classfile::kInvokespecial) {
      call.continues |= call.callee.owner != caller_.owner;
    }
    Add(call, {.index = static_cast<uint16_t>(index),
               .left_on_stack = construction != nullptr && construction->left_on_stack});
    return absl::OkStatus();
  }

  void AddReference(size_t index) {
    const uint16_t position = pool_.BootstrapOf(code_.instructions[index].operand);
    if (position >= bootstraps_.size()) return;
    const classfile::BootstrapMethod& bootstrap = bootstraps_[position];
    const classfile::MemberRef factory = pool_.MethodHandle(bootstrap.handle).member;
    if (factory.owner != kLambdaFactory || bootstrap.arguments.size() < 3) return;
    const classfile::MethodHandleRef handle = pool_.MethodHandle(bootstrap.arguments[1]);
    Call call{.callee = handle.member, .caller = caller_};
    if (handle.kind == classfile::kRefInvokeStatic) call.kind = Call::Kind::kStatic;
    if (handle.kind == classfile::kRefNewInvokeSpecial) call.kind = Call::Kind::kNew;
    if (factory.name == "metafactory" && bootstrap.arguments.size() == 3) {
      Add(call, {.index = static_cast<uint16_t>(index), .is_reference = true});
    } else {
      for (const Match& match : options_.matcher.Find(call, options_.hierarchy))
        plan_.unguarded_rules.insert(match.rule);
    }
  }

  void RemoveProved(int bci, std::vector<Match>& matches) {
    for (const Proof* proof : proofs_) {
      if (std::ranges::count(proof->bcis, bci) == 0) continue;
      bool acted = false;
      std::erase_if(matches, [&](const Match& match) {
        const bool proved = options_.matcher.fingerprint(match.rule) == proof->rule;
        acted |= proved && Acts(match);
        return proved;
      });
      plan_.removed += acted ? 1 : 0;
    }
  }

  void Add(const Call& call, PlannedGuard planned) {
    std::vector<Match> matches = options_.matcher.Find(call, options_.hierarchy);
    // Neither these old classes nor a relay could name the class to test.
    if (old_format_ || planned.is_reference) {
      std::erase_if(matches, [](const Match& match) { return match.test == Match::Test::kOwner; });
    }
    RemoveProved(code_.instructions[planned.index].offset, matches);
    if (matches.empty()) return;
    GuardedCall& guarded = calls_.emplace_back(
        GuardedCall{call.kind, Erased(call.callee.descriptor), std::move(matches)});
    const auto note = [&](const Expr& expr) {
      // Whoever calls a method reference may catch or ask anything.
      if (CallFacts::Decides(expr) && (planned.is_reference || facts_.Holds(expr, planned.index))) {
        guarded.facts.push_back(&expr);
      }
      return false;
    };
    for (const Match& match : guarded.matches) {
      if (match.event == nullptr) continue;
      for (const bool after : {false, true}) {
        ForEachExpr(*match.event, after, [&](const Expr& expr) { expr.Any(note); });
      }
    }
    const uint16_t offset = code_.instructions[planned.index].offset;
    planned.guard = {.in_bridge = is_bridge_,
                     .line = code_.LineAt(offset, file_),
                     .callee_owner = std::string(call.callee.owner),
                     .callee_name = std::string(call.callee.name)};
    plan_.guards.push_back(std::move(planned));
  }

  // The first rule under which the call makes an object that a local could follow.
  std::optional<uint32_t> LocalRuleOf(size_t call) const {
    if (plan_.guards[call].is_reference || calls_[call].constructs()) return std::nullopt;
    const std::string_view result =
        classfile::ShapeOf(pool_.Descriptor(code_.instructions[plan_.guards[call].index].operand))
            .result;
    for (const Match& match : calls_[call].matches) {
      if (match.event != nullptr && match.event->creates && result.starts_with('L') &&
          result != kObjectType && FitsInLocal(options_.matcher.rules()[match.rule])) {
        return match.rule;
      }
    }
    return std::nullopt;
  }

  void Confine() {
    std::vector<uint16_t> births;
    for (size_t call = 0; call < calls_.size(); ++call) {
      if (LocalRuleOf(call)) births.push_back(plan_.guards[call].index);
    }
    if (births.empty()) return;
    plan_.confined = FindConfined(code_, pool_, births, options_.hierarchy);
    const auto call_at = [&](uint16_t index) -> size_t {
      return std::ranges::find(plan_.guards, index, &PlannedGuard::index) - plan_.guards.begin();
    };
    for (size_t i = 0; i < plan_.confined.size(); ++i) {
      const size_t birth = call_at(plan_.confined[i].birth);
      const std::optional<uint32_t> rule = LocalRuleOf(birth);
      const auto attach = [&](size_t call) {
        if (call == calls_.size()) return;
        plan_.guards[call].confined = i;
        calls_[call].local_rule = rule;
      };
      attach(birth);
      calls_[birth].local_is_born = true;
      for (const uint16_t use : plan_.confined[i].uses) attach(call_at(use));
    }
  }

  const classfile::ClassFile& file_;
  const classfile::ConstantPool& pool_;
  const classfile::Code& code_;
  const std::vector<classfile::BootstrapMethod>& bootstraps_;
  const GuardOptions& options_;
  const classfile::MemberRef caller_;
  const bool is_bridge_;
  const bool old_format_;
  CallFacts facts_;
  std::vector<const Proof*> proofs_;
  std::optional<Constructions> constructions_;
  std::vector<GuardedCall> calls_;  // One for each of the plan's guards.
  GuardPlan plan_;
};

}  // namespace

absl::StatusOr<GuardPlan> PlanGuards(const classfile::ClassFile& file,
                                     const classfile::Member& method, const classfile::Code& code,
                                     const std::vector<classfile::BootstrapMethod>& bootstraps,
                                     const GuardOptions& options, std::span<const Proof> proofs) {
  return Planner(file, method, code, bootstraps, options, proofs).Run();
}

}  // namespace weft::guards
