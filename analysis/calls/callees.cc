#include "analysis/calls/callees.h"

#include <algorithm>

#include "classfile/descriptor.h"

namespace weft::calls {
namespace {

using classfile::MemberRef;

// `com/shop` of `com/shop/web/Cart`.
std::string_view ProjectOf(std::string_view class_name) {
  const std::string_view package = classfile::PackageOf(class_name);
  return package.substr(0, package.find('/', package.find('/') + 1));
}

// At most `kLikelyAdd`.
std::optional<FieldCallKind> EffectOf(const Model& model) {
  // Of a static method, the first parameter is taken for the receiver.
  const size_t target = model.Changes(kReceiver) ? kReceiver : OperandOfParameter(0);
  if (model.Shrinks(target)) return FieldCallKind::kRemove;
  if (model.Grows(target)) return FieldCallKind::kLikelyAdd;
  if (model.Has(Does::kReads, kReceiver)) return std::nullopt;
  return FieldCallKind::kPossibleAdd;
}

bool HandsOut(const Model& model) {
  return model.Lends(kReceiver) || model.Exposes(kReceiver) ||
         model.Has(Does::kConverts, kReceiver);
}

}  // namespace

Names::OfClass Names::Class(std::string_view name) {
  const auto [found, is_new] = of_class_.try_emplace(name);
  OfClass& traits = found->second;
  if (!is_new) return traits;
  traits.analysed = classes_.contains(name);
  traits.jdk = IsOfKind(ClassKind::kJdk, name);
  traits.container = traits.jdk && IsOfKind(ClassKind::kContainer, name);
  traits.inert = traits.jdk && IsOfKind(ClassKind::kInert, name);
  return traits;
}

Callee Callees::At(uint16_t constant) {
  if (constant >= positions_.size()) return {};
  if (positions_[constant] == 0) {
    const bool is_dynamic = file_.pool.TagAt(constant) == classfile::Tag::kInvokeDynamic;
    judged_.push_back(Judge(is_dynamic ? BoundMethod(constant) : file_.pool.Member(constant)));
    positions_[constant] = judged_.size();
  }
  return judged_[positions_[constant] - 1];
}

// Empty for any other call site.
MemberRef Callees::BoundMethod(uint16_t call_site) {
  if (file_.pool.Descriptor(call_site).starts_with("()")) return {};
  if (!bootstraps_) bootstraps_ = ReadBootstrapMethods(file_);
  const size_t position = file_.pool.BootstrapOf(call_site);
  if (position >= bootstraps_->size() || (*bootstraps_)[position].arguments.size() < 3) return {};
  const classfile::MethodHandleRef body =
      file_.pool.MethodHandle((*bootstraps_)[position].arguments[1]);
  const bool is_lambda =
      body.kind == classfile::kRefInvokeStatic || body.member.name.starts_with("lambda$");
  return is_lambda ? MemberRef{} : body.member;
}

Callee Callees::Judge(const MemberRef& method) const {
  if (method.owner.empty() || method.name == "<init>") return {};
  const Names::OfClass owner = names_.Class(method.owner);
  const Model model = names_.models().Of(method);
  if (owner.inert && model.store == nullptr)
    return {.owner = method.owner, .analysed = owner.analysed};
  const Model guess = GuessOf(method);
  const bool modelled =
      model.Has(Does::kReads, kReceiver) || model.Has(Does::kAdds) || model.Has(Does::kRemoves);
  const std::optional<FieldCallKind> effect = EffectOf(modelled ? model : guess);
  Callee callee{.owner = method.owner,
                .analysed = owner.analysed,
                .hands_out = HandsOut(model) || HandsOut(guess),
                .store = model.store};
  if (model.store != nullptr && model.Has(Does::kRemoves)) {
    callee.store_effect = FieldCallKind::kRemove;
  } else if (model.store != nullptr && model.Has(Does::kAdds)) {
    callee.store_effect = model.store->single ? FieldCallKind::kAdd : FieldCallKind::kLikelyAdd;
  }
  // A thread local has one value, and it is the store that holds it.
  const bool only_names_it = model.store != nullptr && model.Has(Does::kReplaces);
  if (!effect || owner.inert || only_names_it) return callee;
  if (effect == FieldCallKind::kPossibleAdd) {
    // What the program's own method keeps, it keeps in a field whose lines are listed.
    const bool is_own = owner.analysed && ProjectOf(method.owner) == ProjectOf(file_.Name());
    if (!owner.jdk && !is_own &&
        std::ranges::any_of(classfile::ParameterTypes(method.descriptor), classfile::IsReference))
      callee.effect = effect;
  } else if (effect == FieldCallKind::kRemove) {
    callee.effect = effect;
  } else if (!method.descriptor.starts_with("()")) {
    callee.effect =
        owner.container || model.from_spec ? FieldCallKind::kAdd : FieldCallKind::kLikelyAdd;
  }
  return callee;
}

}  // namespace weft::calls
