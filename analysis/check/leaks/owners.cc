#include "analysis/check/leaks/owners.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

bool Shares(const Match& match) {
  return std::ranges::count(match.event->then, guards::Effect::Kind::kShare,
                            &guards::Effect::kind) > 0;
}

// Whether the call puts its argument in a collection that nothing is ever taken out of.
bool IsShelved(Survey& survey, Place add) {
  const std::optional<Made> collection = survey.SourceOf(add, kReceiver);
  const FieldId field = collection ? survey.FieldOf(*collection) : kNone;
  return field != kNone && survey.Follow(field, [&](const Operand& use) {
    const Model& model = use.callee.model();
    const bool gives =
        model.Has(Does::kFetches) || model.Has(Does::kCalls) || model.Has(Does::kCopies);
    return model.Spares(use.number) && !gives ? Survey::Next::kDone : Survey::Next::kGiveUp;
  });
}

// Whether all that is ever done with the resource is known, and leaves it open.
bool StaysOpen(Survey& survey, Made resource, RuleId rule) {
  return survey.Follow(resource, [&](const Operand& use) {
    using enum Survey::Next;
    const Model& model = use.callee.model();
    if (model.Has(Does::kCloses, use.number)) return kGiveUp;
    if (model.Has(Does::kStores, use.number)) return IsShelved(survey, use.place) ? kDone : kGiveUp;
    bool described = false;
    for (const Match& match : use.callee.matches) {
      if (match.rule != rule) continue;
      if (!match.event->before.empty()) return kGiveUp;
      if (Shares(match)) return kFollowResult;
      described = true;
    }
    if (model.Has(Does::kReturns, use.number) || model.Exposes(use.number)) return kFollowResult;
    const bool is_own_method = use.number == kReceiver && use.callee.declared == kNone;
    return described || is_own_method || model.Spares(use.number) ? kDone : kGiveUp;
  });
}

// Where the value, or a wrapper of it, is put in a field of `this`, or in a collection there: that
// field's access.
Place StoreOf(Survey& survey, Made made, int depth = 4) {
  const Values& values = survey.ValuesOf(made.method);
  for (const Values::Use& use : values.UsesOf(made.def)) {
    const Place place = {made.method, use.index};
    if (survey.code.At(place).opcode == classfile::kPutfield &&
        values.Source(use.index, 0) == values.OfOperand(kReceiver))
      return place;
    const Callee* callee = survey.CalleeAt(place);
    if (callee != nullptr && callee->model().Has(Does::kStores, use.operand)) {
      const std::optional<Made> collection = survey.SourceOf(place, kReceiver);
      if (collection && survey.OpcodeOf(*collection) == classfile::kGetfield)
        return {made.method, collection->def};
    }
    if (depth == 0 || callee == nullptr || !callee->model().Has(Does::kWraps, use.operand))
      continue;
    const std::optional<Made> wrapper = survey.ResultOf(place);
    if (const Place store = wrapper ? StoreOf(survey, *wrapper, depth - 1) : Place()) return store;
  }
  return {};
}

}  // namespace

MethodId CloserOf(const Survey& survey, const ClassInfo& owner) {
  MethodId closer = kNone;
  for (MethodId id = owner.first_method; id < owner.first_method + owner.file->methods.size();
       ++id) {
    const MethodInfo& method = survey.code[id];
    if (method.descriptor != "()V" || !method.code || method.IsStatic() || method.IsInitializer())
      continue;
    if (method.name == "close") return id;
    if (GuessOf({owner.file->Name(), method.name, method.descriptor}).Has(Does::kCloses))
      closer = id;
  }
  return closer;
}

void FindForgottenFields(Survey& survey, MethodId closer,
                         std::vector<std::pair<RuleId, Leak>>& leaks) {
  const ClassInfo& owner = survey.code.OwnerOf(closer);
  for (MethodId id = owner.first_method; id < owner.first_method + owner.file->methods.size();
       ++id) {
    survey.ForEachCall(id, [&](Place call, const Callee& callee) {
      const auto opens = std::ranges::find_if(callee.matches, [&](const Match& match) {
        const guards::Rule& rule = survey.rules[match.rule];
        return match.sure && match.event->creates && match.event->then.empty() && rule.shipped &&
               !rule.at_end.empty();
      });
      if (opens == callee.matches.end() || survey.code.At(call).opcode == classfile::kInvokedynamic)
        return;
      const std::optional<Made> resource = survey.ResultOf(call);
      const Place store = resource && survey.OpcodeOf(*resource) != classfile::kNop
                              ? StoreOf(survey, *resource)
                              : Place();
      if (!store || !StaysOpen(survey, *resource, opens->rule)) return;
      const std::string name = classfile::ToUtf8(survey.code[closer].name);
      leaks.emplace_back(opens->rule,
                         Leak{call,
                              absl::StrCat("what is made here is kept in ", survey.FieldName(store),
                                           ", which ", name, "() does not close"),
                              {{{closer, 0}, absl::StrCat(name, "() leaves it as it is")}}});
    });
  }
}

}  // namespace weft::check
