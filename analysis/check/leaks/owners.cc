#include "analysis/check/leaks/owners.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "analysis/check/survey/containers.h"
#include "classfile/descriptor.h"
#include "specs/rules/build_expr.h"

namespace weft::check {
namespace {

// Whether it may clear a flag, as an event does that gives a resource up.
bool Ends(const guards::Effect& effect) { return effect.value != guards::Bool(true); }

// The uses of one resource, and of the collections that it is put in.
class Custody {
 public:
  Custody(Survey& survey, RuleId rule) : survey_(survey), rule_(rule) {}

  // Whether all that is ever done with it is known, and leaves it open.
  bool StaysOpen(auto start) {
    return survey_.Follow(start, [&](const Operand& use) { return Visit(use); });
  }

 private:
  Survey::Next Visit(const Operand& use) {
    using enum Survey::Next;
    const Model& model = use.callee.model();
    if (model.Has(Does::kCloses, use.number) || model.Has(Does::kCopies, use.number) ||
        model.Has(Does::kCalls))
      return kGiveUp;
    if (model.Has(Does::kStores, use.number))
      return CollectionKeepsItOpen(use.place) ? kDone : kGiveUp;
    bool described = false;
    for (const Match& match : use.callee.matches) {
      if (match.rule != rule_) continue;
      if (std::ranges::any_of(match.event->before, Ends)) return kGiveUp;
      if (match.Shares()) return kFollowResult;
      described = true;
    }
    for (const Does effect : {Does::kReturns, Does::kFetches, Does::kLists}) {
      if (model.Has(effect, use.number)) return kFollowResult;
    }
    if (model.Exposes(use.number)) return kFollowResult;
    const bool is_own_method = use.number == kReceiver && use.callee.declared == kNone &&
                               !survey_.code.hierarchy().IsCollection(use.callee.ref.owner) &&
                               !GuessOf(use.callee.ref).Has(Does::kCloses);
    const bool constructs = use.number == kReceiver && use.callee.ref.name == guards::kConstructor;
    return described || is_own_method || constructs || model.Spares(use.number) ? kDone : kGiveUp;
  }

  bool CollectionKeepsItOpen(Place add) {
    const std::optional<Made> collection = survey_.SourceOf(add, kReceiver);
    if (!collection || collections_.size() == kMostCollections ||
        !survey_.code.hierarchy().IsCollection(survey_.code.MemberAt(add).owner))
      return false;
    if (!collections_.insert(*collection).second) return true;
    const FieldId field = survey_.FieldOf(*collection);
    if (field != kNone) return UpkeepOf(survey_, field).plain && StaysOpen(field);
    return UpkeepOf(survey_, *collection).plain && StaysOpen(*collection);
  }

  static constexpr size_t kMostCollections = 4;

  Survey& survey_;
  const RuleId rule_;
  std::set<Made> collections_;
};

// Where the value, or a wrapper of it, is put away: the access of a field of `this`, or the call
// that gives it to a collection in no field.
Place ShelfOf(Survey& survey, Made made, int depth = 4) {
  const Values& values = survey.ValuesOf(made.method);
  for (const Values::Use& use : values.UsesOf(made.def)) {
    const Place place = {made.method, use.index};
    if (!survey.Spend(1)) break;
    if (survey.code.At(place).opcode == classfile::kPutfield &&
        values.Source(use.index, 0) == values.OfOperand(kReceiver))
      return place;
    const Callee* callee = survey.CalleeAt(place);
    if (callee == nullptr) continue;
    const Model& model = callee->model();
    if (model.Has(Does::kStores, use.operand) || model.Has(Does::kLists, use.operand)) {
      const std::optional<Made> collection = survey.SourceOf(place, kReceiver);
      const bool in_field = collection && ReadsField(survey.OpcodeOf(*collection));
      return in_field ? Place{made.method, collection->def} : place;
    }
    const std::optional<Made> wrapper =
        depth > 0 && model.Has(Does::kWraps, use.operand) ? survey.ResultOf(place) : std::nullopt;
    if (const Place shelf = wrapper ? ShelfOf(survey, *wrapper, depth - 1) : Place()) return shelf;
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

void FindShelvedResources(Survey& survey, MethodId method, MethodId closer,
                          std::vector<std::pair<RuleId, Leak>>& leaks) {
  if (!survey.graph.InterestOf(method).active.Meets(survey.rules.ending())) return;
  survey.ForEachCall(method, [&](Place call, const Callee& callee) {
    const auto opens = std::ranges::find_if(callee.matches, [&](const Match& match) {
      const guards::Rule& rule = survey.rules[match.rule];
      return match.sure && match.event->creates && match.event->then.empty() &&
             match.event->before.empty() && rule.shipped && !rule.at_end.empty();
    });
    if (opens == callee.matches.end() || survey.code.At(call).opcode == classfile::kInvokedynamic)
      return;
    const std::optional<Made> resource = survey.ResultOf(call);
    const Place shelf = resource && survey.OpcodeOf(*resource) != classfile::kNop
                            ? ShelfOf(survey, *resource)
                            : Place();
    if (!shelf) return;
    const classfile::Opcode op = survey.code.At(shelf).opcode;
    const bool is_local = classfile::IsInvoke(op);
    if ((!is_local && (closer == kNone || op == classfile::kGetstatic)) ||
        !Custody(survey, opens->rule).StaysOpen(*resource))
      return;
    Leak leak{call,
              survey.rules[opens->rule].at_end[0].message,
              {{shelf, "it is put in a collection whose entries nothing closes"}}};
    if (!is_local) {
      const std::string name = classfile::ToUtf8(survey.code[closer].name);
      leak.message = absl::StrCat("what is made here is kept in ", survey.FieldName(shelf),
                                  ", which ", name, "() does not close");
      leak.path = {{{closer, 0}, absl::StrCat(name, "() leaves it as it is")}};
    }
    leaks.emplace_back(opens->rule, std::move(leak));
  });
}

}  // namespace weft::check
