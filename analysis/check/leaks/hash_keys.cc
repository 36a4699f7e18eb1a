#include "analysis/check/leaks/hash_keys.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "analysis/check/survey/containers.h"
#include "analysis/check/survey/equality.h"
#include "classfile/descriptor.h"
#include "specs/rules/language/signatures.h"

namespace weft::check {
namespace {

// Whether anything but this call, or one after it, may have put the key in a table.
bool MayBeKnown(Survey& survey, Made key, Place call, bool later_too) {
  const Place maker = survey.MakerOf(key);
  return std::ranges::any_of(
      survey.ValuesOf(key.method).UsesOf(key.def), [&](const Values::Use& use) {
        const classfile::Opcode op = survey.code.At({key.method, use.index}).opcode;
        const bool fills =
            op >= classfile::kIastore && op <= classfile::kSastore && use.operand == 0;
        if (use.index == call.index || (maker && use.index == maker.index) || fills) return false;
        return later_too || use.index < call.index;
      });
}

// The class of the new object that it always returns, and keeps nowhere; or empty.
std::string_view ClassMadeIn(Survey& survey, MethodId method) {
  const std::vector<classfile::Instruction>& instructions = survey.code[method].code->instructions;
  std::string_view type;
  for (Place exit = {method, 0}; exit.index < instructions.size(); ++exit.index) {
    if (instructions[exit.index].opcode != classfile::kAreturn) continue;
    const std::optional<Made> result = survey.SourceOf(exit, 0);
    if (!result || survey.OpcodeOf(*result) != classfile::kNew ||
        MayBeKnown(survey, *result, exit, true) ||
        (!type.empty() && type != survey.TypeOf(*result)))
      return {};
    type = survey.TypeOf(*result);
  }
  return type;
}

// The class of an object that was made just now, for this method; or empty.
std::string_view ClassIfNew(Survey& survey, Made key, int longest_chain = 16) {
  const classfile::Opcode op = survey.OpcodeOf(key);
  const std::string_view type = survey.TypeOf(key);
  if (op >= classfile::kNew && op <= classfile::kAnewarray) return type;
  const Place call = survey.MakerOf(key);
  const Callee* maker = survey.CalleeAt(call);
  if (maker == nullptr || op == classfile::kInvokedynamic) return {};
  if (const std::optional<size_t> same = maker->model().Operand(Does::kReturns)) {
    const std::optional<Made> source = survey.SourceOf(call, *same);
    if (!source || longest_chain == 0 || MayBeKnown(survey, *source, call, true)) return {};
    return ClassIfNew(survey, *source, longest_chain - 1);
  }
  const std::vector<MethodId> targets = survey.TargetsOf(call, 1);
  if (!targets.empty()) return ClassMadeIn(survey, targets[0]);
  const bool computes = maker->model().Has(Does::kDerives) || !maker->matches.empty();
  return maker->home == Callee::Home::kJdk && type.starts_with('[') && computes ? type : "";
}

// Whether the table is only ever asked by key.
bool IsOnlyLookedUp(Survey& survey, Made table) {
  const FieldId field = survey.FieldOf(table);
  const Upkeep upkeep = field != kNone ? UpkeepOf(survey, field) : UpkeepOf(survey, table);
  return upkeep.plain && upkeep.in_sight && !upkeep.iterated;
}

// Otherwise the lookup that misses tells the same, and better.
bool IsNeverAskedHere(const Survey& survey, Place insert) {
  bool asked = false;
  survey.ForEachCall(insert.method, [&](Place call, const Callee& callee) {
    asked |= call != insert && callee.model().Has(Does::kKeys) && !callee.model().Has(Does::kAdds);
  });
  return !asked;
}

std::string_view Lacking(const Equality& equality) {
  if (equality.equals) return "has equals but no hashCode";
  return equality.hash_code ? "has hashCode but no equals" : "has neither equals nor hashCode";
}

}  // namespace

void FindUnhashedKeys(Survey& survey, MethodId method, std::vector<Leak>& leaks) {
  const Hierarchy& hierarchy = survey.code.hierarchy();
  survey.ForEachCall(method, [&](Place call, const Callee& callee) {
    const Model& model = callee.model();
    if (!model.Has(Does::kKeys, 1) || callee.home != Callee::Home::kJdk || model.store != nullptr)
      return;
    const std::optional<Made> key = survey.SourceOf(call, 1);
    if (!key) return;
    const std::string_view made = ClassIfNew(survey, *key);
    const bool is_new = !made.empty();
    const std::string_view type = is_new ? made : survey.TypeOf(*key);
    const std::optional<Equality> equality = EqualityOf(survey.code, type);
    const std::optional<Made> table = survey.SourceOf(call, kReceiver);
    if (!equality || !table || (equality->equals && equality->hash_code)) return;
    const std::string_view table_type = CollectionClassOf(survey, *table);
    const bool may_be_sorted =
        !absl::StrContains(table_type, "Hash") && hierarchy.IsSubtype(type, "java/lang/Comparable");
    if (IsOfKind(ClassKind::kUnhashed, table_type) || !IsJdk(table_type) || may_be_sorted) return;

    // To put an object under its identity is fine, as long as someone can find it again.
    const bool inserts = model.Has(Does::kAdds) && !model.Has(Does::kCalls);
    const bool misses =
        is_new && !MayBeKnown(survey, *key, call, model.Has(Does::kAdds)) && !inserts;
    const MethodId equals = survey.code.FindMethod({type, "equals", "(Ljava/lang/Object;)Z"});
    const bool is_half =
        equality->equals && equals != kNone && (is_new || survey.code[equals].overriders.empty());
    const bool is_lost = inserts && is_new && !MayBeKnown(survey, *key, call, true) &&
                         IsNeverAskedHere(survey, call) && IsOnlyLookedUp(survey, *table);
    if (!misses && !is_half && !is_lost) return;
    const std::string name =
        type.starts_with('[') ? "an array" : classfile::ToUtf8(guards::SimpleName(type));
    leaks.push_back({call, absl::StrCat(name, " ", Lacking(*equality),
                                        ", so the table does not find an equal key")});
  });
}

}  // namespace weft::check
