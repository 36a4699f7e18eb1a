#include "analysis/check/leaks/roots.h"

#include <algorithm>
#include <map>

#include "classfile/annotations.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using RootKind = Root::Kind;

bool IsHandlerMethod(const Survey& survey, MethodId id) {
  const MethodInfo& method = survey.code[id];
  if (method.IsStatic() || method.IsInitializer() || method.Has(classfile::kAccPrivate))
    return false;
  const classfile::ClassFile& file = *survey.code.OwnerOf(id).file;
  const auto ancestors = survey.code.hierarchy().Ancestors(file.Name());
  if (!method.descriptor.starts_with("()") && !ancestors.empty() &&
      survey.graph.models()
          .Of({file.Name(), method.name, method.descriptor}, ancestors)
          .Has(Does::kHandles))
    return true;
  return std::ranges::any_of(ReadVisibleAnnotations(survey.code.MemberOf(id).attributes, file.pool),
                             [](const classfile::Annotation& annotation) {
                               return IsOfKind(ClassKind::kHandler,
                                               classfile::ClassNameOf(annotation.type));
                             });
}

bool IsHandlerLambda(const Survey& survey, Place place, const Callee& body) {
  const classfile::MemberRef site = survey.code.MemberAt(place);
  const auto types = classfile::ParameterTypes(body.ref.descriptor);
  // The interface's parameters follow what is captured.
  const size_t first = OperandOfBody(body, classfile::ParameterTypes(site.descriptor).size() + 1);
  std::string descriptor = "(";
  for (size_t i = std::max<size_t>(first, 1) - 1; i < types.size(); ++i) descriptor += types[i];
  descriptor += ")V";
  return survey.graph.models().Of({ClassMadeBy(site), site.name, descriptor}).Has(Does::kHandles);
}

enum class Wait : uint8_t { kNot, kForTime, kForWork };

Wait WaitOf(const Callee& callee) {
  if (!callee.model().Has(Does::kWaits)) return Wait::kNot;
  return callee.ref.descriptor.ends_with('V') ? Wait::kForTime : Wait::kForWork;
}

class LoopShape {
 public:
  LoopShape(Survey& survey, Place head, uint32_t end)
      : survey_(survey), code_(*survey.code[head.method].code), head_(head), end_(end) {}

  std::optional<RootKind> Kind() const {
    const Wait wait = LongestWait();
    std::vector<uint32_t> exits;
    for (uint32_t index = head_.index; index < end_; ++index) {
      if (Leaves(index)) exits.push_back(index);
    }
    if (exits.empty() && (wait != Wait::kNot || !EndsByException())) return RootKind::kLoop;
    // One that pauses and can also end in the middle tries something until it works.
    if (wait == Wait::kNot || (wait == Wait::kForTime && exits.size() > 1)) return std::nullopt;
    std::optional<RootKind> kind = RootKind::kLoop;
    for (const uint32_t exit : exits) {
      const classfile::Opcode op = code_.instructions[exit].opcode;
      const bool compares = (op >= classfile::kIfIcmplt && op <= classfile::kIfIcmple) ||
                            (op >= classfile::kIflt && op <= classfile::kIfle);
      if (compares && wait == Wait::kForTime && !HasConstantLimit(exit)) {
        kind = RootKind::kPacedLoop;
      } else if (compares || (IsAtTheHead(exit) && !TestsAFlag(exit)) ||
                 (wait == Wait::kForTime && !IsAtTheHead(exit))) {
        return std::nullopt;
      }
    }
    return kind;
  }

 private:
  bool IsOutside(uint32_t index) const { return index < head_.index || index >= end_; }

  bool Leaves(uint32_t index) const {
    const classfile::Instruction& instruction = code_.instructions[index];
    const classfile::Opcode op = instruction.opcode;
    if (classfile::IsReturn(op)) return true;
    if (classfile::IsSwitch(op)) {
      return std::ranges::any_of(code_.switches[instruction.operand],
                                 [&](uint16_t target) { return IsOutside(target); });
    }
    return classfile::IsBranch(op) &&
           (IsOutside(instruction.operand) || (index + 1 == end_ && classfile::FallsThrough(op)));
  }

  bool EndsByException() const {
    return std::ranges::any_of(code_.handlers, [&](const classfile::Handler& handler) {
      return handler.Covers(head_.index) && IsOutside(handler.target);
    });
  }

  // The call may be in a helper.
  Wait LongestWait() const {
    Wait wait = Wait::kNot;
    const auto note = [&](Place, const Callee& callee) { wait = std::max(wait, WaitOf(callee)); };
    for (Place place = head_; place.index < end_; ++place.index) {
      const Callee* callee = survey_.CalleeAt(place);
      if (callee == nullptr) continue;
      note(place, *callee);
      constexpr size_t kLongestHelper = 30;
      if (callee->declared != kNone && survey_.code[callee->declared].code &&
          survey_.code[callee->declared].code->instructions.size() <= kLongestHelper)
        survey_.ForEachCall(callee->declared, note);
    }
    return wait;
  }

  bool IsAtTheHead(uint32_t exit) const {
    return exit + 1 == end_ ||
           std::none_of(&code_.instructions[head_.index], &code_.instructions[exit],
                        [](const classfile::Instruction& each) {
                          return classfile::IsStore(each.opcode) || each.opcode == classfile::kPop;
                        });
  }

  bool HasConstantLimit(uint32_t exit) const {
    const classfile::Opcode op = code_.instructions[std::max(exit, 1U) - 1].opcode;
    return op <= classfile::kLdc2W || code_.instructions[exit].opcode <= classfile::kIfle;
  }

  // As in `while (running)` and `while (!server.isClosed())`, and not in a loop over a collection.
  bool TestsAFlag(uint32_t exit) const {
    const Callee* test = survey_.CalleeAt({head_.method, std::max(exit, 1U) - 1});
    return test == nullptr || !test->model().Has(Does::kReads, kReceiver);
  }

  Survey& survey_;
  const classfile::Code& code_;
  const Place head_;
  const uint32_t end_;
};

void AddLoops(Survey& survey, MethodId method, std::vector<Root>& roots) {
  const std::vector<classfile::Instruction>& instructions = survey.code[method].code->instructions;
  std::map<uint32_t, uint32_t> ends;
  for (uint32_t index = 0; index < instructions.size(); ++index) {
    if (classfile::IsBranch(instructions[index].opcode) && instructions[index].operand <= index)
      ends[instructions[index].operand] = index + 1;
  }
  for (const auto& [head, end] : ends) {
    if (!survey.Spend(end - head)) return;
    if (const std::optional<RootKind> kind = LoopShape(survey, {method, head}, end).Kind())
      roots.push_back({*kind, {method, head}, end});
  }
}

}  // namespace

void FindRoots(Survey& survey, MethodId method, std::vector<Root>& roots) {
  if (IsHandlerMethod(survey, method)) roots.push_back({RootKind::kHandler, {method, 0}});
  AddLoops(survey, method, roots);
  survey.ForEachCall(method, [&](Place place, const Callee& callee) {
    if (survey.code.At(place).opcode == classfile::kInvokedynamic) {
      if (IsHandlerLambda(survey, place, callee)) roots.push_back({RootKind::kRepeated, place});
      return;
    }
    const std::optional<size_t> repeated = callee.model().Operand(Does::kRepeats);
    const size_t operand =
        repeated.value_or(callee.model().Operand(Does::kRuns).value_or(kReceiver));
    const std::optional<Made> function =
        operand == kReceiver ? std::nullopt : survey.SourceOf(place, operand);
    if (function && survey.OpcodeOf(*function) != classfile::kNop)
      roots.push_back({repeated ? RootKind::kRepeated : RootKind::kTask, {method, function->def}});
  });
}

std::vector<MethodId> BodiesOf(const Survey& survey, Place place) {
  const classfile::Opcode op = survey.code.At(place).opcode;
  if (op == classfile::kInvokedynamic) return survey.TargetsOf(place, 1);
  if (op != classfile::kNew) return {};
  const std::string_view type = survey.TypeOf({place.method, place.index});
  std::vector<MethodId> bodies = {survey.code.FindMethod({type, "run", "()V"}),
                                  survey.code.FindMethod({type, "call", "()Ljava/lang/Object;"})};
  std::erase_if(bodies, [&](MethodId body) { return body == kNone || !survey.code[body].code; });
  return bodies;
}

std::vector<Leak> SearchFromEach(Survey& survey, std::span<const Root> roots,
                                 std::vector<MethodId>& skipped,
                                 absl::FunctionRef<std::vector<Leak>(const Root&)> search) {
  std::vector<Leak> leaks;
  for (const Root& root : roots) {
    if (!skipped.empty() && skipped.back() == root.place.method) continue;
    survey.Refill();
    std::vector<Leak> found = search(root);
    if (survey.exhausted()) {
      skipped.push_back(root.place.method);
    } else {
      std::ranges::move(found, std::back_inserter(leaks));
    }
  }
  return leaks;
}

std::string Describe(const Root& root) {
  if (root.IsLoop()) return "this loop goes on for as long as there is work";
  if (root.kind == RootKind::kHandler) return "this method is called for each request";
  return root.kind == RootKind::kTask ? "this task is given to a pool"
                                      : "this function is run again and again";
}

}  // namespace weft::check
