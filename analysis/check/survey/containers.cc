#include "analysis/check/survey/containers.h"

#include <algorithm>

namespace weft::check {
namespace {

constexpr int kDeepestView = 8;

// What a view is of, or else the value itself.
Made Unwrapped(Survey& survey, Made made) {
  for (int depth = 0; depth < kDeepestView; ++depth) {
    const Place maker = survey.MakerOf(made);
    const Callee* callee = survey.CalleeAt(maker);
    const std::optional<size_t> source =
        callee == nullptr ? std::nullopt : callee->model().Operand(Does::kMirrors);
    const std::optional<Made> inner = source ? survey.SourceOf(maker, *source) : std::nullopt;
    if (!inner) break;
    made = *inner;
  }
  return made;
}

void NoteMaking(Survey& survey, Made made, Upkeep& upkeep) {
  made = Unwrapped(survey, made);
  const Callee* maker = survey.CalleeAt(survey.MakerOf(made));
  const std::string_view type = survey.TypeOf(made);
  const ClassInfo* own = survey.code.FindClass(type);
  upkeep.weak |= IsOfKind(ClassKind::kWeak, type);
  upkeep.plain &= maker != nullptr && (own == nullptr || !own->checked) &&
                  (IsJdk(type) || !survey.code.hierarchy().IsCollection(type)) &&
                  (maker->ref.name == guards::kConstructor || maker->model().Has(Does::kMakes)) &&
                  !maker->model().Has(Does::kBounds);
}

// Whether the size that the call gives is compared with anything but zero or a loop's index, or
// goes where we do not look.
bool IsHeldAgainstALimit(Survey& survey, Place call) {
  const Values& values = survey.ValuesOf(call.method);
  return std::ranges::any_of(values.UsesOf(call.index), [&](const Values::Use& use) {
    const classfile::Opcode op = survey.code.At({call.method, use.index}).opcode;
    if (op == classfile::kIreturn) {
      return !survey.graph.CallersOf(call.method).empty();
    }
    if (op < classfile::kIfIcmpeq || op > classfile::kIfIcmple)
      return op == classfile::kI2l || op == classfile::kIadd || op == classfile::kIsub;
    return std::ranges::none_of(values.Sources(use.index, 1 - use.operand), [&](Def def) {
      return survey.OpcodeOf({call.method, def}) == classfile::kIinc;
    });
  });
}

Survey::Next NoteUse(Survey& survey, const Operand& use, bool of_entries_too, Upkeep& upkeep) {
  using enum Survey::Next;
  const Model& model = use.callee.model();
  const size_t operand = use.number;
  if (model.Shrinks(operand)) upkeep.removals.push_back(use.place);
  if (model.Has(Does::kMeasures, operand))
    upkeep.compared |= IsHeldAgainstALimit(survey, use.place);
  upkeep.iterated |= model.Exposes(operand) || model.Has(Does::kCopies, operand) ||
                     (model.Has(Does::kCalls) && !model.Has(Does::kKeys));
  if (of_entries_too && !model.Has(Does::kKeys) &&
      (model.Has(Does::kCalls) || model.Has(Does::kCopies, operand)))
    return kGiveUp;
  if (of_entries_too && (model.Has(Does::kFetches, operand) || model.Exposes(operand)))
    return kFollowResult;
  if (model.Has(Does::kReturns, operand)) return kFollowResult;
  if (model.Exposes(operand)) return model.Has(Does::kReads, operand) ? kDone : kFollowResult;
  const bool constructs = operand == kReceiver && use.callee.ref.name == guards::kConstructor;
  const bool is_entry = of_entries_too && model.Has(Does::kStores, operand);
  return model.Spares(operand) || constructs || is_entry ? kDone : kGiveUp;
}

// `compute` and `merge` remove an entry if their function returns null.
bool MayGiveNull(Survey& survey, const Operand& use) {
  const Model& model = use.callee.model();
  if (!model.Has(Does::kRemoves, use.number) || model.Shrinks(use.number)) return false;
  const std::optional<Made> function =
      survey.SourceOf(use.place, model.Operand(Does::kCalls).value_or(kReceiver));
  if (!function || survey.OpcodeOf(*function) != classfile::kInvokedynamic) return true;
  return std::ranges::any_of(
      survey.TargetsOf({function->method, function->def}, 1), [&](MethodId body) {
        return std::ranges::count(survey.code[body].code->instructions, classfile::kAconstNull,
                                  &classfile::Instruction::opcode) > 0;
      });
}

void NoteUses(Survey& survey, auto start, bool of_entries_too, Upkeep& upkeep) {
  upkeep.in_sight = survey.Follow(start, [&](const Operand& use) {
    if (MayGiveNull(survey, use)) upkeep.removals.push_back(use.place);
    return NoteUse(survey, use, of_entries_too, upkeep);
  });
}

// As in `if (field == null) field = ...`.
bool IsLazyStore(Survey& survey, Place store, FieldId field) {
  for (Place test = {store.method, 0}; test.index < store.index; ++test.index) {
    const classfile::Instruction& branch = survey.code.At(test);
    if (branch.opcode != classfile::kIfnonnull || branch.operand <= store.index) continue;
    const std::optional<Made> tested = survey.SourceOf(test, 0);
    if (tested && survey.FieldOf(*tested) == field) return true;
  }
  return false;
}

}  // namespace

Upkeep UpkeepOf(Survey& survey, FieldId field, bool of_entries_too) {
  const std::vector<Place> stores = survey.StoresTo(field);
  Upkeep upkeep{.plain = !stores.empty()};
  for (const Place store : stores) {
    const std::optional<Made> value = survey.SourceOf(store, 1);
    upkeep.plain &=
        value && (survey.code[store.method].IsInitializer() || IsLazyStore(survey, store, field));
    if (value) NoteMaking(survey, *value, upkeep);
  }
  NoteUses(survey, field, of_entries_too, upkeep);
  return upkeep;
}

Upkeep UpkeepOf(Survey& survey, Made made, bool of_entries_too) {
  Upkeep upkeep{.plain = true};
  NoteMaking(survey, made, upkeep);
  NoteUses(survey, made, of_entries_too, upkeep);
  return upkeep;
}

std::string_view CollectionClassOf(Survey& survey, Made made) {
  made = Unwrapped(survey, made);
  if (const FieldId field = survey.FieldOf(made); field != kNone) {
    for (const Place store : survey.StoresTo(field)) {
      const std::optional<Made> value = survey.SourceOf(store, 1);
      if (value && survey.OpcodeOf(*value) != classfile::kAconstNull)
        return survey.TypeOf(Unwrapped(survey, *value));
    }
  }
  return survey.TypeOf(made);
}

}  // namespace weft::check
