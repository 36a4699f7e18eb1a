#include "analysis/check/leaks/growth.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "analysis/check/survey/containers.h"
#include "analysis/check/survey/traits.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

constexpr size_t kDeepestRepeatedCall = 5;
constexpr size_t kMostImplementations = 2;
constexpr size_t kMostLambdas = 32;
constexpr size_t kMostTurns = 200;  // For each root.

// As a list of those who are admitted is, and not the `holder` for whether it has the key.
bool AsksAnother(Survey& survey, Place call, std::optional<FieldId> holder) {
  const std::optional<Made> asked = survey.SourceOf(call, kReceiver);
  return asked && survey.FieldOf(*asked) != holder;
}

// Whether a test of a counter, of a flag or of the collection itself can skip the add: it may then
// happen only so many times.
bool IsRationed(Survey& survey, Turn& turn, Place add, bool varies, std::optional<FieldId> holder,
                bool by_counters) {
  if (!survey.Spend(add.index)) return true;
  for (Place test = {add.method, 0}; test.index < add.index; ++test.index) {
    const classfile::Instruction& branch = survey.code.At(test);
    const classfile::Opcode op = branch.opcode;
    if (!classfile::IsConditional(op) || !turn.Repeats(test.index)) continue;
    const bool leaves_loop = turn.setting().part && !turn.Repeats(branch.operand);
    const classfile::Opcode next = survey.code.At({add.method, test.index + 1}).opcode;
    const bool skips = branch.operand > add.index || !classfile::FallsThrough(next);
    if (!skips || leaves_loop) continue;
    for (const Def def : survey.ValuesOf(add.method).Sources(test.index, 0)) {
      const Made tested = {add.method, def};
      const Callee* callee = survey.CalleeAt(survey.MakerOf(tested));
      const FieldId field = survey.FieldOf(tested);
      const bool is_flag = field != kNone && turn.Of(def).lasts &&
                           std::ranges::count(survey.graph.WritersOf(field), add.method) > 0;
      const bool orders = op >= classfile::kIfIcmplt && op <= classfile::kIfIcmple;
      const bool counts = orders && turn.Of(def).varies &&
                          (callee == nullptr || callee->model().Has(Does::kVaries));
      const bool asks_state = callee != nullptr && turn.OfOperand(def, kReceiver).lasts &&
                              (!varies || callee->ref.descriptor.starts_with("()") ||
                               callee->ref.name.starts_with("compareAnd") ||
                               (callee->ref.descriptor.ends_with('Z') &&
                                AsksAnother(survey, {add.method, def}, holder)));
      if (is_flag || (counts && by_counters) || asks_state) return true;
    }
  }
  return false;
}

class GrowthSearch {
 public:
  explicit GrowthSearch(Survey& survey) : survey_(survey), code_(survey.code) {}

  void From(const Root& root) {
    root_ = &root;
    turns_ = 0;
    const MethodId method = root.place.method;
    const size_t count = classfile::ParameterTypes(code_[method].descriptor).size() + 1;
    Turn::Setting setting{method, std::vector<Traits>(count, {.lasts = true})};
    if (!code_[method].IsStatic()) setting.host = code_.OwnerOf(method).file->Name();
    if (root.kind == Root::Kind::kHandler) {
      std::fill(setting.operands.begin() + 1, setting.operands.end(), Traits{.varies = true});
    } else {
      setting.part = {root.place.index, root.IsLoop() ? root.end : root.place.index};
    }
    Turn turn(survey_, std::move(setting));
    if (root.kind == Root::Kind::kRepeated) return RunFunction(turn, root.place);
    Scan(turn);
  }

  std::vector<Leak> Take() { return std::exchange(leaks_, {}); }

 private:
  void Scan(Turn& turn) {
    const MethodId method = turn.setting().method;
    const std::vector<classfile::Instruction>& instructions = code_[method].code->instructions;
    for (Place place = {method, 0}; place.index < instructions.size() && survey_.Spend(4);
         ++place.index) {
      const classfile::Opcode op = instructions[place.index].opcode;
      if (!turn.Repeats(place.index)) continue;
      if (op == classfile::kNew || op == classfile::kInvokedynamic) {
        RunFunction(turn, place);
      } else if (const Callee* callee = survey_.CalleeAt(place)) {
        Call(turn, place, *callee);
      }
    }
  }

  // A function that repeated code makes is taken to be run.
  void RunFunction(Turn& turn, Place made) {
    for (const MethodId body : BodiesOf(survey_, made)) {
      const bool is_lambda = code_.At(made).opcode == classfile::kInvokedynamic;
      std::vector<Traits> operands =
          is_lambda ? turn.Passed(made.index) : std::vector{turn.Of(made.index)};
      if (path_.empty() && root_->kind == Root::Kind::kRepeated)
        operands.resize(classfile::ParameterTypes(code_[body].descriptor).size() + 1,
                        {.varies = true});
      Enter(turn, made, body, std::move(operands));
    }
  }

  void Call(Turn& turn, Place place, const Callee& callee) {
    if (const std::optional<size_t> target = callee.model().Operand(Does::kAdds))
      Consider(turn, place, callee, *target);
    if (callee.declared == kNone || callee.model().from_spec) return;
    for (const MethodId target : survey_.TargetsOf(place, kMostImplementations))
      Enter(turn, place, target, turn.Passed(place.index));
    const std::span<const Place> lambdas = survey_.graph.LambdasOf(callee.declared);
    for (const Place lambda : lambdas.size() <= kMostLambdas ? lambdas : lambdas.first(0)) {
      for (const MethodId body : survey_.TargetsOf(lambda, 1)) {
        // What it captured is not known here, and the call's arguments follow that.
        const std::vector<Traits> passed = turn.Passed(place.index);
        const size_t count = classfile::ParameterTypes(code_[body].descriptor).size() + 1;
        std::vector<Traits> operands(std::max(count + 1, passed.size()) - passed.size());
        operands.insert(operands.end(), passed.begin() + 1, passed.end());
        Enter(turn, place, body, std::move(operands));
      }
    }
  }

  void Enter(Turn& caller, Place call, MethodId method, std::vector<Traits> operands) {
    if (!code_.OwnerOf(method).checked || path_.size() == kDeepestRepeatedCall ||
        turns_ == kMostTurns || seen_.contains({method, operands}))
      return;
    // The counters of the root itself only pace it.
    if (IsRationed(survey_, caller, call, true, std::nullopt, !path_.empty())) return;
    seen_.emplace(method, operands);
    ++turns_;
    path_.push_back(call);
    Turn turn(survey_,
              {.method = method, .operands = std::move(operands), .host = caller.setting().host});
    Scan(turn);
    path_.pop_back();
  }

  void Consider(Turn& turn, Place add, const Callee& callee, size_t target) {
    const Model& model = callee.model();
    const std::optional<size_t> key = model.Operand(Does::kKeys);
    const size_t entry = key.value_or(
        model.Operand(Does::kStores).value_or(model.Operand(Does::kCopies).value_or(1)));
    const bool varies = turn.OfOperand(add.index, entry).varies;
    const bool is_single = model.store != nullptr && model.store->single;
    // The JDK empties its other stores itself, as a pool does its queue.
    const bool keeps = is_single || model.store == nullptr ||
                       (model.Has(Does::kStores) && !model.Has(Does::kReplaces));
    if (!keeps) return;
    const Traits holder = turn.OfOperand(add.index, target);
    if (!is_single && !holder.lasts) return;
    if (!varies && (key || IsASet(add, callee, target))) return;
    const std::optional<std::string> name =
        is_single ? NameIfNeverEmptied(*model.store, add) : NameIfOnlyGrowing(holder);
    const FieldId field = holder.read ? survey_.graph.FieldAt(holder.read) : kNone;
    if (!name || IsRationed(survey_, turn, add, varies, field, true) ||
        !reported_.insert(PlaceOf(code_, add)).second)
      return;
    Leak leak{add,
              absl::StrCat(
                  *name, " is added to again and again, and nothing removes from it or bounds it")};
    leak.path.emplace_back(root_->place, Describe(*root_));
    for (const Place call : path_) {
      if (call != root_->place) leak.path.emplace_back(call, "this leads on to it");
    }
    leaks_.push_back(std::move(leak));
  }

  bool IsASet(Place add, const Callee& callee, size_t target) {
    const std::optional<Made> made = survey_.SourceOf(add, target);
    const std::string_view type = made ? CollectionClassOf(survey_, *made) : callee.ref.owner;
    return code_.hierarchy().IsSubtype(type, "java/util/Set") ||
           code_.hierarchy().IsSubtype(type, "java/util/Map") ||
           callee.ref.name.ends_with("Absent");
  }

  std::optional<std::string> NameIfOnlyGrowing(const Traits& holder) {
    const FieldId field = holder.read ? survey_.graph.FieldAt(holder.read) : kNone;
    const bool is_static = holder.read && code_.At(holder.read).opcode == classfile::kGetstatic;
    // A loop that counts may be a job, whose objects go when it ends.
    if ((field == kNone && holder.local.method == kNone) ||
        (root_->kind == Root::Kind::kPacedLoop && !is_static))
      return std::nullopt;
    const Upkeep upkeep = field != kNone ? UpkeepOf(survey_, field, holder.within)
                                         : UpkeepOf(survey_, holder.local, holder.within);
    if (!upkeep.plain || upkeep.weak || !upkeep.in_sight || upkeep.compared ||
        !upkeep.removals.empty() || (field == kNone && IsUsedAfterTheLoop(holder.local)))
      return std::nullopt;
    return absl::StrCat(holder.within ? "an entry of " : "",
                        field != kNone ? survey_.FieldName(holder.read) : "a local collection");
  }

  // It then gathers the loop's results.
  bool IsUsedAfterTheLoop(Made local) {
    return root_->IsLoop() &&
           std::ranges::any_of(survey_.ValuesOf(local.method).UsesOf(local.def),
                               [&](const Values::Use& use) { return use.index >= root_->end; });
  }

  // The JDK has one such store for all, so only a removal by the adding class counts.
  std::optional<std::string> NameIfNeverEmptied(const LibraryStore& store, Place add) {
    bool emptied = false;
    for (const MethodId method : survey_.Reached(survey_.RelativesOf(add.method), 1)) {
      survey_.ForEachCall(method, [&](Place, const Callee& callee) {
        const Model& model = callee.model();
        emptied |=
            model.store != nullptr && model.store->field == store.field && !model.Has(Does::kAdds);
      });
    }
    return emptied ? std::nullopt : std::optional(store.field);
  }

  Survey& survey_;
  const Codebase& code_;
  const Root* root_ = nullptr;
  size_t turns_ = 0;
  std::vector<Place> path_;
  std::set<std::pair<MethodId, std::vector<Traits>>> seen_;
  std::set<SitePlace> reported_;
  std::vector<Leak> leaks_;
};

// Whether the value is the key, or a new object or a lambda that keeps it in a field.
bool HoldsKey(Survey& survey, Made value, Made key) {
  if (value == key) return true;
  const Place maker = survey.MakerOf(value);
  const Callee* callee = survey.CalleeAt(maker);
  if (callee == nullptr) return false;
  return std::ranges::any_of(
      survey.ValuesOf(key.method).UsesOf(key.def), [&](const Values::Use& use) {
        if (use.index != maker.index) return false;
        if (survey.OpcodeOf(value) == classfile::kInvokedynamic) return true;
        if (survey.OpcodeOf(value) != classfile::kNew) return callee->model().Has(Does::kLists);
        return std::ranges::any_of(survey.TargetsOf(maker, 1), [&](MethodId constructor) {
          const Values& values = survey.ValuesOf(constructor);
          return std::ranges::any_of(
              values.UsesOf(values.OfOperand(use.operand)), [&](const Values::Use& kept) {
                return survey.code.At({constructor, kept.index}).opcode == classfile::kPutfield &&
                       kept.operand == 1;
              });
        });
      });
}

}  // namespace

std::vector<Leak> FindGrowth(Survey& survey, std::span<const Root> roots,
                             std::vector<MethodId>& skipped) {
  GrowthSearch search(survey);
  return SearchFromEach(survey, roots, skipped, [&](const Root& root) {
    if (root.kind != Root::Kind::kTask) search.From(root);
    return search.Take();
  });
}

void FindPinnedKeys(Survey& survey, MethodId method, std::vector<Leak>& leaks) {
  survey.ForEachCall(method, [&](Place put, const Callee& callee) {
    const Model& model = callee.model();
    if (!model.Has(Does::kKeys, 1) || !model.Has(Does::kStores, 2)) return;
    const std::optional<Made> map = survey.SourceOf(put, kReceiver);
    const std::optional<Made> key = survey.SourceOf(put, 1);
    const std::optional<Made> value = survey.SourceOf(put, 2);
    const FieldId field = map ? survey.FieldOf(*map) : kNone;
    if (field == kNone || !key || !value || !HoldsKey(survey, *value, *key)) return;
    const Upkeep upkeep = UpkeepOf(survey, field);
    if (upkeep.weak && upkeep.in_sight && upkeep.removals.empty())
      leaks.push_back(
          {put, "the value holds its own key, so the weak map never lets this entry go"});
  });
}

}  // namespace weft::check
