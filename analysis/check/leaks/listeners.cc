#include "analysis/check/leaks/listeners.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "analysis/check/survey/containers.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

class ListenerSearch {
 public:
  ListenerSearch(Survey& survey, MethodId closer)
      : survey_(survey), code_(survey.code), closer_(closer) {}

  void Judge(Place call, const Callee& callee, std::vector<Leak>& leaks) {
    const classfile::Opcode op = code_.At(call).opcode;
    if (op == classfile::kInvokedynamic || op == classfile::kInvokespecial ||
        !absl::StrContains(callee.ref.descriptor.substr(0, callee.ref.descriptor.find(')')), 'L'))
      return;
    const Model model = callee.ModelOrGuess();
    if (callee.declared == kNone && !model.Has(Does::kAdds, kReceiver)) return;
    if (!MentionsSelf(call.method) || !IsResultIgnored(call)) return;
    const size_t count = classfile::ParameterTypes(callee.ref.descriptor).size();
    for (size_t operand = 1; operand <= count; ++operand) {
      const std::optional<Made> listener = survey_.SourceOf(call, operand);
      if (!listener || !HoldsSelf(*listener, true) || !IsForeign(call, callee)) continue;
      // To write the same lambda again makes another object.
      is_nameless_ = count == 1 && survey_.OpcodeOf(*listener) == classfile::kInvokedynamic &&
                     survey_.ValuesOf(call.method).UsesOf(listener->def).size() == 1;
      if (!IsKept(call, callee, operand)) continue;
      const std::string name = classfile::ToUtf8(code_[closer_].name);
      leaks.push_back(
          {call,
           absl::StrCat("the object registers here, and its ", name, "() does not take that back"),
           {{{closer_, 0}, absl::StrCat(name, "() leaves it registered")}}});
      return;
    }
  }

 private:
  bool MentionsSelf(MethodId method) const {
    return !code_[method].IsStatic() && method != closer_;
  }

  // A result may be a handle by which to cancel.
  bool IsResultIgnored(Place call) {
    return !classfile::IsReference(classfile::ShapeOf(code_.MemberAt(call).descriptor).result) ||
           std::ranges::all_of(
               survey_.ValuesOf(call.method).UsesOf(call.index), [&](const Values::Use& use) {
                 return code_.At({call.method, use.index}).opcode == classfile::kPop;
               });
  }

  bool IsSelf(Made made) {
    return !code_[made.method].IsStatic() &&
           survey_.ValuesOf(made.method).AsOperand(made.def) == kReceiver;
  }

  // It is `this`, or a lambda or an inner object that has it, or a field's value that is one.
  bool HoldsSelf(Made made, bool through_field) {
    if (IsSelf(made)) return true;
    if (survey_.OpcodeOf(made) == classfile::kGetfield) {
      const FieldId field = survey_.FieldOf(made);
      return through_field && field != kNone &&
             std::ranges::any_of(survey_.StoresTo(field), [&](Place store) {
               const std::optional<Made> value = survey_.SourceOf(store, 1);
               return code_[store.method].owner == code_[closer_].owner && value &&
                      HoldsSelf(*value, false);
             });
    }
    const bool is_inner =
        survey_.OpcodeOf(made) == classfile::kNew &&
        survey_.TypeOf(made).starts_with(absl::StrCat(code_.OwnerOf(closer_).file->Name(), "$"));
    const Place maker = survey_.MakerOf(made);
    // A thread has the task that it was made with.
    const Callee* constructor =
        survey_.OpcodeOf(made) == classfile::kNew ? survey_.CalleeAt(maker) : nullptr;
    if (const auto task =
            constructor == nullptr ? std::nullopt : constructor->model().Operand(Does::kViews)) {
      const std::optional<Made> inner = survey_.SourceOf(maker, *task);
      return inner && survey_.TypeOf(*inner) != survey_.TypeOf(made) && inner->def > made.def &&
             HoldsSelf(*inner, false);
    }
    if (!maker || (!is_inner && survey_.OpcodeOf(made) != classfile::kInvokedynamic)) return false;
    const std::optional<Made> first = survey_.SourceOf(maker, 1);
    return first && IsSelf(*first);
  }

  // Whether what the object registers with came from outside, and so may outlive it.
  bool IsForeign(Place call, const Callee& callee) {
    if (callee.model().store != nullptr)
      return callee.model().store->single || callee.model().Has(Does::kStores);
    if (code_.At(call).opcode == classfile::kInvokestatic) return true;
    const std::optional<Made> target = survey_.SourceOf(call, kReceiver);
    return target && CameFromOutside(*target, true);
  }

  bool CameFromOutside(Made made, bool through_field) {
    const classfile::Opcode op = survey_.OpcodeOf(made);
    if (op == classfile::kNop) return !IsSelf(made) && code_[made.method].IsInitializer();
    if (op == classfile::kGetstatic) return true;
    if (op == classfile::kInvokestatic) return survey_.FieldOf(made) != kNone;
    if (op != classfile::kGetfield || !through_field || survey_.FieldOf(made) == kNone)
      return false;
    const std::optional<Made> owner = survey_.SourceOf({made.method, made.def}, 0);
    if (!owner || !IsSelf(*owner)) return owner && CameFromOutside(*owner, false);
    const std::vector<Place> stores = survey_.StoresTo(survey_.FieldOf(made));
    return !stores.empty() && std::ranges::all_of(stores, [&](Place store) {
      const std::optional<Made> value = survey_.SourceOf(store, 1);
      return value && CameFromOutside(*value, false);
    });
  }

  bool IsKept(Place call, const Callee& callee, size_t operand) {
    const std::vector<MethodId> targets =
        callee.model().from_spec ? std::vector<MethodId>() : survey_.TargetsOf(call, 1);
    if (!targets.empty()) {
      const Values& values = survey_.ValuesOf(targets[0]);
      return std::ranges::any_of(values.UsesOf(values.OfOperand(operand)),
                                 [&](const Values::Use& use) {
                                   const Place add = {targets[0], use.index};
                                   const Callee* inner = survey_.CalleeAt(add);
                                   return inner != nullptr && inner->model().store == nullptr &&
                                          StaysInCollection(add, *inner, use.operand);
                                 });
    }
    if (code_.hierarchy().IsCollection(callee.ref.owner))
      return StaysInCollection(call, callee, operand);
    const Model& model = callee.model();
    // Without bytecode or a model, only the usual names tell a listener from any other argument.
    const std::string_view name = callee.ref.name;
    const bool registers =
        model.known()
            ? model.Has(Does::kStores, operand) && !model.Has(Does::kReplaces) &&
                  (model.store != nullptr || model.from_spec)
            : name.starts_with("add") && (name.ends_with("Listener") || name.ends_with("Observer"));
    return registers && !IsTakenBackByName(callee.ref.owner);
  }

  bool StaysInCollection(Place add, const Callee& callee, size_t operand) {
    const Model& model = callee.model();
    const std::optional<Made> collection = survey_.SourceOf(add, kReceiver);
    if (!model.Has(Does::kStores, operand) || !model.Has(Does::kAdds, kReceiver) || !collection)
      return false;
    FieldId field = survey_.FieldOf(*collection);
    const Place fetch = survey_.MakerOf(*collection);
    const bool within = field == kNone && survey_.CalleeAt(fetch) != nullptr &&
                        survey_.CalleeAt(fetch)->model().Lends(kReceiver);
    if (const std::optional<Made> outer =
            within ? survey_.SourceOf(fetch, kReceiver) : std::nullopt)
      field = survey_.FieldOf(*outer);
    if (field == kNone) return false;
    const Upkeep upkeep = UpkeepOf(survey_, field, within);
    return upkeep.plain && !upkeep.weak && upkeep.in_sight &&
           std::ranges::none_of(upkeep.removals,
                                [&](Place removal) { return MayRemoveUs(removal); });
  }

  // Its own code does, or the collection's owner does so unasked, or someone does it for it.
  bool MayRemoveUs(Place removal) {
    const bool own = Own().contains(removal.method);
    const Model& model = survey_.CalleeAt(removal)->model();
    if (model.Has(Does::kClears)) return own;
    const std::optional<Made> removed = survey_.SourceOf(removal, 1);
    if (removed && model.Has(Does::kReads, 1) &&
        survey_.OpcodeOf(*removed) == classfile::kInvokedynamic &&
        survey_.ValuesOf(removed->method).UsesOf(removed->def).size() == 1)
      return false;
    if (!removed || survey_.OpcodeOf(*removed) != classfile::kNop) return true;
    if (is_nameless_ || own) return !is_nameless_;
    const size_t operand = *survey_.ValuesOf(removal.method).AsOperand(removed->def);
    bool by_others = false;
    for (const MethodId caller : survey_.graph.CallersOf(removal.method)) {
      survey_.ForEachCall(caller, [&](Place call, const Callee& callee) {
        if (callee.ref.name != code_[removal.method].name) return;
        const std::optional<Made> given = survey_.SourceOf(call, operand);
        by_others |= !given || survey_.TypeOf(*given) == code_.OwnerOf(closer_).file->Name();
      });
    }
    return by_others;
  }

  bool IsTakenBackByName(std::string_view type) {
    bool found = false;
    for (const MethodId method : Own()) {
      survey_.ForEachCall(method, [&](Place, const Callee& callee) {
        const std::string_view owner = callee.ref.owner;
        const Model model = callee.ModelOrGuess();
        const bool removes =
            model.Has(Does::kRemoves) && (!is_nameless_ || callee.ref.descriptor.starts_with("()"));
        found |=
            (removes || model.Has(Does::kCloses)) &&
            (code_.hierarchy().IsSubtype(owner, type) || code_.hierarchy().IsSubtype(type, owner));
      });
    }
    return found;
  }

  // What the class's code may run.
  const std::set<MethodId>& Own() {
    if (own_.empty()) {
      constexpr int kDeepestCleanUp = 4;
      std::vector<MethodId> closers = code_[closer_].overriders;
      closers.push_back(closer_);
      for (const auto& some : {survey_.Reached(closers, kDeepestCleanUp),
                               survey_.Reached(survey_.RelativesOf(closer_), 1)})
        own_.insert(some.begin(), some.end());
    }
    return own_;
  }

  Survey& survey_;
  const Codebase& code_;
  const MethodId closer_;
  std::set<MethodId> own_;
  bool is_nameless_ = false;  // Nothing else refers to the listener in question.
};

}  // namespace

void FindKeptListeners(Survey& survey, MethodId closer, std::vector<Leak>& leaks) {
  ListenerSearch search(survey, closer);
  const ClassInfo& owner = survey.code.OwnerOf(closer);
  for (MethodId id = owner.first_method; id < owner.first_method + owner.file->methods.size(); ++id)
    survey.ForEachCall(
        id, [&](Place call, const Callee& callee) { search.Judge(call, callee, leaks); });
}

}  // namespace weft::check
