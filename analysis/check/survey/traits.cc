#include "analysis/check/survey/traits.h"

#include <algorithm>

#include "analysis/check/survey/equality.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

constexpr size_t kLongestLookedInto = 100;
constexpr int kLongestChain = 64;  // Of values that are computed from one another.
constexpr size_t kCostOfAValue = 32;

bool HasFewValues(const Codebase& code, std::string_view type) {
  return type == "Z" || type == "B" || type == "C" || type == "java/lang/Boolean" ||
         type == "java/lang/Class" || code.hierarchy().IsSubtype(type, "java/lang/Enum");
}

// What holds of a value that is either.
Traits Either(const Traits& a, const Traits& b) {
  return a == b ? a : Traits{.lasts = a.lasts && b.lasts, .varies = a.varies || b.varies};
}

size_t OperandCount(const Codebase& code, Place call) {
  return classfile::ParameterTypes(code.MemberAt(call).descriptor).size() + 1;
}

}  // namespace

bool Turn::Repeats(Def def) const {
  if (values_.AsOperand(def)) return false;
  return !setting_.part || (def >= setting_.part->first && def < setting_.part->second);
}

Traits Turn::Of(Def def) {
  const auto [entry, is_new] = known_.try_emplace(def);
  if (!is_new || nesting_ == kLongestChain || !survey_.Spend(kCostOfAValue)) return entry->second;
  ++nesting_;
  Traits traits = Compute(def);
  --nesting_;
  const std::string_view type = survey_.TypeOf({setting_.method, def});
  traits.varies &= !HasFewValues(survey_.code, type);
  traits.lasts |= !setting_.host.empty() && type == setting_.host &&
                  survey_.OpcodeOf({setting_.method, def}) == classfile::kGetfield;
  return entry->second = traits;
}

Traits Turn::OfOperand(uint32_t index, size_t operand) {
  std::optional<Traits> traits;
  for (const Def def : values_.Sources(index, operand)) {
    if (survey_.OpcodeOf({setting_.method, def}) != classfile::kAconstNull)
      traits = traits ? Either(*traits, Of(def)) : Of(def);
  }
  return traits.value_or(Traits());
}

std::vector<Traits> Turn::Passed(uint32_t index) {
  const Place place = {setting_.method, index};
  std::vector<Traits> passed;
  for (size_t operand = 0; operand < OperandCount(survey_.code, place); ++operand)
    passed.push_back(OfOperand(index, operand));
  if (survey_.code.At(place).opcode == classfile::kInvokedynamic &&
      OperandOfBody(*survey_.graph.CalleeAt(place), 1) == kReceiver)
    passed.erase(passed.begin());
  return passed;
}

Traits Turn::Compute(Def def) {
  if (const std::optional<size_t> operand = values_.AsOperand(def))
    return *operand < setting_.operands.size() ? setting_.operands[*operand] : Traits();
  const Place place = {setting_.method, def};
  const classfile::Opcode op = survey_.code.At(place).opcode;
  if (ReadsField(op)) return OfField(place);
  if (!Repeats(def)) {
    if (survey_.FieldOf({place.method, def}) != kNone) return OfCall(place);
    return {.lasts = true, .varies = IsRefilled(def), .local = {place.method, def}};
  }
  if (classfile::IsInvoke(op)) return OfCall(place);
  if (op == classfile::kNew) {
    const Place maker = survey_.MakerOf({place.method, def});
    return {.varies = GoesByIdentity(survey_.code, survey_.TypeOf({place.method, def})) ||
                      (maker && AnyVaries(maker.index, 1))};
  }
  if (op == classfile::kNewarray || op == classfile::kAnewarray) return {.varies = true};
  if (op == classfile::kAaload) return {.varies = OfOperand(def, 0).varies};
  const bool narrows = (op >= classfile::kIrem && op <= classfile::kDrem) ||
                       op == classfile::kIand || op == classfile::kLand || op >= classfile::kI2b;
  if (op < classfile::kIadd || narrows) return {};
  return {.varies = Counts(place) || OfOperand(def, 0).varies || OfOperand(def, 1).varies ||
                    OfOperand(def, 2).varies};
}

// Whether the instruction steps a local that goes on from one turn to the next.
bool Turn::Counts(Place place) {
  const Defs sources = values_.Sources(place.index, 0);
  return setting_.part && std::ranges::count(sources, place.index) > 0 &&
         !std::ranges::all_of(sources, [&](Def def) { return Repeats(def); });
}

// As a packet is that each turn receives into.
bool Turn::IsRefilled(Def def) const {
  return std::ranges::any_of(values_.UsesOf(def), [&](const Values::Use& use) {
    const Callee* callee = survey_.CalleeAt({setting_.method, use.index});
    return callee != nullptr && use.operand != kReceiver && Repeats(use.index) &&
           survey_.OpcodeOf({setting_.method, def}) >= classfile::kNew &&
           (callee->model().Has(Does::kWaits) ||
            (survey_.TypeOf({setting_.method, def}).starts_with('[') &&
             GuessOf(callee->ref).Has(Does::kWrites)));
  });
}

Traits Turn::OfField(Place place) {
  const bool is_static = survey_.code.At(place).opcode == classfile::kGetstatic;
  const Traits owner = is_static ? Traits{.lasts = true} : OfOperand(place.index, 0);
  if (!owner.lasts) return {.varies = owner.varies};
  // A counter: one more is put back in the field.
  const FieldId field = survey_.graph.FieldAt(place);
  const bool counts = std::ranges::any_of(values_.UsesOf(place.index), [&](const Values::Use& sum) {
    const classfile::Opcode op = survey_.code.At({place.method, sum.index}).opcode;
    return (op == classfile::kIadd || op == classfile::kLadd) &&
           std::ranges::any_of(values_.UsesOf(sum.index), [&](const Values::Use& store) {
             const Place at = {place.method, store.index};
             return WritesField(survey_.code.At(at).opcode) && survey_.graph.FieldAt(at) == field;
           });
  });
  return {.lasts = true, .varies = counts, .read = place};
}

bool Turn::AnyVaries(uint32_t index, size_t first) {
  for (size_t operand = first; operand < OperandCount(survey_.code, {setting_.method, index});
       ++operand) {
    if (OfOperand(index, operand).varies) return true;
  }
  return false;
}

Traits Turn::OfCall(Place place) {
  const Callee* callee = survey_.graph.CalleeAt(place);
  if (callee == nullptr) return {.varies = AnyVaries(place.index, 0)};
  if (survey_.code.At(place).opcode == classfile::kInvokedynamic)
    return {.varies = OperandCount(survey_.code, place) > 1};
  const Model& model = callee->model();
  if (model.Has(Does::kVaries) || model.Has(Does::kTellsTime) || model.Has(Does::kWaits))
    return {.varies = true};
  for (const Does effect : {Does::kReturns, Does::kMirrors}) {
    if (const std::optional<size_t> same = model.Operand(effect)) {
      Traits traits = OfOperand(place.index, *same);
      traits.varies = !traits.lasts && AnyVaries(place.index, 0);
      return traits;
    }
  }
  if (model.Has(Does::kFetches, kReceiver)) {
    Traits whole = OfOperand(place.index, kReceiver);
    if (!whole.lasts) return {.varies = whole.varies};
    if (!model.Lends(kReceiver)) return {.varies = model.Shrinks(kReceiver)};
    whole.within = true;
    return whole;
  }
  const std::vector<MethodId> targets = survey_.TargetsOf(place, 1);
  if (!targets.empty() && depth_ > 0 &&
      survey_.code[targets[0]].code->instructions.size() <= kLongestLookedInto)
    return OfResult(place, targets[0]);
  const Model guess = GuessOf(callee->ref);
  const bool classifies = model.Has(Does::kClassifies) || guess.Has(Does::kClassifies);
  return {.varies = !classifies && (guess.Has(Does::kVaries) || AnyVaries(place.index, 0))};
}

Traits Turn::OfResult(Place call, MethodId target) {
  Turn callee(survey_, {.method = target, .operands = Passed(call.index), .host = setting_.host},
              depth_ - 1);
  std::optional<Traits> traits;
  const std::vector<classfile::Instruction>& instructions = survey_.code[target].code->instructions;
  for (uint32_t index = 0; index < instructions.size(); ++index) {
    if (!classfile::ReturnsValue(instructions[index].opcode)) continue;
    const Traits returned = callee.OfOperand(index, 0);
    traits = traits ? Either(*traits, returned) : returned;
  }
  return traits.value_or(Traits());
}

}  // namespace weft::check
