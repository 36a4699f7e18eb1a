#include "analysis/check/leaks/thread_locals.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "analysis/check/survey/throwing.h"

namespace weft::check {
namespace {

constexpr int kDeepestTaskCall = 3;

// What one method does to the thread local in one field.
struct Touch {
  std::vector<Place> sets;
  Place read;  // Of the field.
  bool gets = false;
  bool removes = false;
  bool leaves_early = false;  // Between the set and the removal.
};

bool MayLeaveBetween(const Survey& survey, Place from, Place to) {
  const classfile::Code& code = *survey.code[from.method].code;
  for (Place place = {from.method, from.index + 1}; place < to; ++place.index) {
    const classfile::Opcode op = code.instructions[place.index].opcode;
    const auto covers = [&](const classfile::Handler& handler) {
      return handler.Covers(place.index);
    };
    if (classfile::IsReturn(op) ||
        (std::ranges::none_of(code.handlers, covers) && MayThrow(survey, place)))
      return true;
  }
  return false;
}

std::map<FieldId, Touch> TouchesOf(Survey& survey, MethodId method) {
  std::map<FieldId, Touch> touches;
  survey.ForEachCall(method, [&](Place call, const Callee& callee) {
    const Model& model = callee.model();
    if (model.store == nullptr || !model.store->field.starts_with("java.lang.ThreadLocal$")) return;
    const bool refers = survey.code.At(call).opcode == classfile::kInvokedynamic;
    const std::optional<Made> local = survey.SourceOf(call, refers ? 1 : kReceiver);
    if (!local || !ReadsField(survey.OpcodeOf(*local)) || survey.FieldOf(*local) == kNone) return;
    Touch& touch = touches[survey.FieldOf(*local)];
    touch.read = {method, local->def};
    const std::optional<Made> value = refers ? std::nullopt : survey.SourceOf(call, 1);
    // Null, a number or a constant keeps nothing alive.
    const std::string_view type = value ? survey.TypeOf(*value) : kObject;
    const bool is_nothing = type.empty() || (type != kString && IsOfKind(ClassKind::kInert, type));
    if (!model.Changes(kReceiver)) {
      touch.gets = true;
    } else if (model.Has(Does::kRemoves) || is_nothing) {
      if (!touch.removes && !touch.sets.empty())
        touch.leaves_early = MayLeaveBetween(survey, touch.sets[0], call);
      touch.removes = true;
    } else {
      touch.sets.push_back(call);
    }
  });
  return touches;
}

class ThreadLocalSearch {
 public:
  explicit ThreadLocalSearch(Survey& survey) : survey_(survey) {}

  void From(const Root& root) {
    const std::vector<MethodId> bodies = root.kind == Root::Kind::kHandler
                                             ? std::vector{root.place.method}
                                             : BodiesOf(survey_, root.place);
    std::map<FieldId, Touch> all;
    for (const MethodId method : survey_.Reached(bodies, kDeepestTaskCall)) {
      for (const auto& [field, touch] : Touches(method)) {
        Touch& sum = all[field];
        sum.removes |= (touch.removes && !touch.leaves_early) || touch.sets.size() > 1;
        if (!touch.sets.empty() && !IsReplacingWhatItGot(method, touch)) {
          sum.sets.push_back(touch.sets[0]);
          sum.read = touch.read;
        }
      }
    }
    for (const auto& [field, touch] : all) {
      if (touch.removes || touch.sets.size() != 1 || HasRemover(field)) continue;
      if (!survey_.code.OwnerOf(touch.sets[0].method).checked ||
          !reported_.insert(touch.sets[0]).second)
        continue;
      leaks_.push_back({touch.sets[0],
                        absl::StrCat(survey_.FieldName(touch.read),
                                     " is set on a pool's thread, and not removed"),
                        {{root.place, Describe(root)}}});
    }
  }

  std::vector<Leak> Take() { return std::exchange(leaks_, {}); }

 private:
  const std::map<FieldId, Touch>& Touches(MethodId method) {
    const auto [entry, is_new] = touches_.try_emplace(method);
    if (is_new) entry->second = TouchesOf(survey_, method);
    return entry->second;
  }

  // As a cache for each thread does, and whoever puts an earlier value back.
  bool IsReplacingWhatItGot(MethodId method, const Touch& touch) {
    bool got_first = false;
    survey_.ForEachCall(method, [&](Place call, const Callee& callee) {
      got_first |= call < touch.sets[0] && callee.model().store != nullptr &&
                   callee.model().Has(Does::kReads, kReceiver);
    });
    return touch.gets && got_first;
  }

  // Whether some method is there only to remove it, which a hook that we do not see may call.
  bool HasRemover(FieldId field) {
    return std::ranges::any_of(survey_.graph.ReadersOf(field), [&](MethodId reader) {
      const auto found = Touches(reader).find(field);
      if (found == Touches(reader).end()) return !survey_.code[reader].IsInitializer();
      if (!found->second.removes || !found->second.sets.empty()) return false;
      const std::vector<MethodId> callers = survey_.graph.CallersOf(reader);
      return callers.empty() ||
             !std::ranges::all_of(callers, [&](MethodId caller) { return Sets(caller, field); });
    });
  }

  bool Sets(MethodId method, FieldId field) {
    return std::ranges::any_of(survey_.Reached({method}, 1), [&](MethodId each) {
      const auto found = Touches(each).find(field);
      return found != Touches(each).end() && !found->second.sets.empty();
    });
  }

  Survey& survey_;
  std::map<MethodId, std::map<FieldId, Touch>> touches_;
  std::set<Place> reported_;
  std::vector<Leak> leaks_;
};

}  // namespace

std::vector<Leak> FindKeptThreadLocals(Survey& survey, std::span<const Root> roots,
                                       std::vector<MethodId>& skipped) {
  ThreadLocalSearch search(survey);
  return SearchFromEach(survey, roots, skipped, [&](const Root& root) {
    if (!root.IsLoop()) search.From(root);
    return search.Take();
  });
}

}  // namespace weft::check
