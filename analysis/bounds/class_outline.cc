#include "analysis/bounds/class_outline.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "analysis/bounds/fixed_arrays.h"
#include "analysis/fields/method_field_uses.h"
#include "classfile/descriptor.h"

namespace weft::bounds {
namespace {

using classfile::Tag;

bool IsHolderType(std::string_view descriptor) {
  return IsObjectArray(descriptor) ||
         (descriptor.starts_with("Ljava/") &&
          IsOfKind(ClassKind::kContainer, classfile::ClassNameOf(descriptor)));
}

}  // namespace

ClassOutline::ClassOutline(const classfile::ClassFile& file, const Models& models)
    : file_(file), models_(models), mentions_(file.pool.size()) {
  for (size_t constant = 1; constant < mentions_.size(); ++constant) {
    const Tag tag = file.pool.TagAt(constant);
    if (tag < Tag::kField || tag > Tag::kInterfaceMethod) continue;
    if (tag != Tag::kField) {
      const std::string_view descriptor = file.pool.Descriptor(constant);
      mentions_[constant].measures = (descriptor == "()I" || descriptor == "()J") &&
                                     ModelOf(file.pool.Member(constant)).Has(Does::kMeasures);
      has_sizes_ |= mentions_[constant].measures;
    } else if (IsHolderType(file.pool.Descriptor(constant))) {
      mentions_[constant] = {.holder = true, .collection = IsCollectionField(file.pool, constant)};
      has_holders_ = true;
    }
  }
}

Model ClassOutline::ModelOf(const classfile::MemberRef& callee) const {
  const Model model = models_.Of(callee);
  if (model.known()) return model;
  // Not all that may add to some object is a collection's way to add.
  const Model guess = GuessOf(callee);
  return guess.Has(Does::kAdds) && !guess.Has(Does::kStores) ? Model() : guess;
}

void ClassOutline::ReadCode() {
  FindCallees();
  methods_.resize(file_.methods.size());
  for (size_t position = 0; position < methods_.size(); ++position) {
    auto read = classfile::Code::Of(file_, file_.methods[position]);
    has_damaged_methods_ |= !read.ok();
    if (read.ok() && read->has_value())
      Scan(position, methods_[position].code.emplace(**std::move(read)));
  }
  std::ranges::sort(calls_, {}, &Call::callee);
  Spread(&Method::sees_holder, [](std::string_view descriptor) {
    return classfile::IsReference(classfile::ShapeOf(descriptor).result);
  });
  if (has_sizes_) Spread(&Method::resizes, [](std::string_view) { return true; });
}

std::span<const ClassOutline::Call> ClassOutline::CallsTo(uint16_t callee) const {
  return {std::ranges::lower_bound(calls_, callee, {}, &Call::callee),
          std::ranges::upper_bound(calls_, callee, {}, &Call::callee)};
}

void ClassOutline::FindCallees() {
  const classfile::ConstantPool& pool = file_.pool;
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, const classfile::Member*>
      declared(file_.methods.size());
  for (const classfile::Member& method : file_.methods) {
    declared.try_emplace({pool.Utf8(method.name), pool.Utf8(method.descriptor)}, &method);
  }
  callees_.resize(pool.size());
  for (size_t constant = 1; constant < pool.size(); ++constant) {
    const Tag tag = pool.TagAt(constant);
    if (tag != Tag::kMethod && tag != Tag::kInterfaceMethod) continue;
    const classfile::MemberRef callee = pool.Member(constant);
    const Model model = ModelOf(callee);
    mentions_[constant].adds = model.Grows(kReceiver);
    mentions_[constant].shrinks = model.Shrinks(kReceiver);
    if (callee.owner != file_.Name()) continue;
    const auto found = declared.find(std::pair(callee.name, callee.descriptor));
    if (found != declared.end()) callees_[constant] = found->second;
  }
}

const classfile::Member* ClassOutline::Callee(uint16_t constant) const {
  return constant < callees_.size() ? callees_[constant] : nullptr;
}

void ClassOutline::Scan(uint16_t position, const classfile::Code& code) {
  using enum classfile::Opcode;
  Method& method = methods_[position];
  for (const classfile::Instruction& instruction : code.instructions) {
    const classfile::Opcode op = instruction.opcode;
    method.adds |= op == kAastore;
    if (op < kGetstatic || op > kInvokeinterface) continue;
    const Mention mention = At(instruction.operand);
    method.sees_holder |= mention.holder;
    method.measures |= mention.measures;
    method.adds |= mention.adds;
    method.resizes |= mention.adds || mention.shrinks ||
                      (mention.collection && (op == kPutfield || op == kPutstatic));
    if (const classfile::Member* callee = Callee(instruction.operand)) {
      calls_.push_back({static_cast<uint16_t>(callee - file_.methods.data()), position});
    }
  }
  method.resizes |= file_.pool.Utf8(file_.methods[position].name) == "removeEldestEntry";
}

void ClassOutline::Spread(bool Method::*trait, bool (*passes)(std::string_view descriptor)) {
  std::vector<uint16_t> pending;
  for (size_t position = 0; position < methods_.size(); ++position) {
    if (methods_[position].*trait) pending.push_back(position);
  }
  while (!pending.empty()) {
    const uint16_t callee = pending.back();
    pending.pop_back();
    if (!passes(file_.pool.Utf8(file_.methods[callee].descriptor))) continue;
    for (const Call& call : CallsTo(callee)) {
      if (!std::exchange(methods_[call.caller].*trait, true)) pending.push_back(call.caller);
    }
  }
}

}  // namespace weft::bounds
