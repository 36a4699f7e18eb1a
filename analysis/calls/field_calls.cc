#include "analysis/calls/field_calls.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "absl/strings/str_cat.h"
#include "analysis/calls/field_finder.h"
#include "base/parallel_for.h"
#include "classfile/descriptor.h"

namespace weft {
namespace calls {
namespace {

using enum FieldCallKind;

// As a census names the step.
constexpr std::string_view kLocalOf = "a local variable of ";

// Whether some loop has the instruction at `index`, and not the earlier one at `made`.
bool RepeatsAfter(const classfile::Code& code, size_t index, size_t made) {
  return std::any_of(code.instructions.begin() + static_cast<ptrdiff_t>(index),
                     code.instructions.end(), [&](const classfile::Instruction& each) {
                       return classfile::IsBranch(each.opcode) && made < each.operand &&
                              each.operand <= index;
                     });
}

// What a change to an object is to a field that it came from.
std::optional<FieldCallKind> KindFor(FieldCallKind kind, const Origin& origin) {
  if (origin.inside) {
    if (kind != kAdd) return std::nullopt;
    kind = kAddWithin;
  }
  if (kind == kAdd || kind == kAddWithin) return origin.shared || origin.chosen ? kLikelyAdd : kind;
  return origin.shared && kind != kRemove ? std::nullopt : std::optional(kind);
}

void ListCalls(const classfile::Member& method, Callees& callees, FieldFinder& fields,
               std::vector<FieldCall>& found) {
  const classfile::ClassFile& file = callees.file();
  const std::optional<classfile::Code> code =
      classfile::Code::Of(file, method).value_or(std::nullopt);
  if (!code) return;
  const auto place = [&](size_t index) {
    return SitePlace{classfile::JavaName(file.Name()),
                     classfile::ToUtf8(file.pool.Utf8(method.name)),
                     code->LineAt(code->instructions[index].offset, file)};
  };
  for (size_t index = 0; index < code->instructions.size(); ++index) {
    if (!classfile::IsInvoke(code->instructions[index].opcode)) continue;
    const Callee callee = callees.At(code->instructions[index].operand);
    if (callee.store_effect)
      found.push_back({callee.store->field, *callee.store_effect, place(index)});
  }
  if (!MayChange(*code, callees)) return;
  for (const Change& change : FindReceivers(*code, callees).changes) {
    std::vector<Origin> origins = fields.OriginsOf(change.source, *code, callees);
    if (code->instructions[change.source.index].opcode == classfile::kNew &&
        RepeatsAfter(*code, change.index, change.source.index)) {
      const SitePlace frame = place(change.index);
      origins.push_back({.field = absl::StrCat(kLocalOf, frame.class_name, ".", frame.method),
                         .inside = change.source.inside,
                         .shared = true});
    }
    for (Origin& origin : origins) {
      const std::optional<FieldCallKind> kind = KindFor(change.kind, origin);
      if (!kind || (origin.shared && change.receiver.empty())) continue;
      found.push_back({std::move(origin.field), *kind, place(change.index),
                       origin.shared ? classfile::JavaName(change.receiver) : ""});
    }
  }
}

// What the constants alone say, which spares many classes from having their code read.
bool MayHaveCalls(Callees& callees) {
  const classfile::ConstantPool& pool = callees.file().pool;
  for (size_t constant = 1; constant < pool.size(); ++constant) {
    const classfile::Tag tag = pool.TagAt(constant);
    if (tag == classfile::Tag::kField && pool.Descriptor(constant).starts_with('[')) return true;
    if (tag != classfile::Tag::kMethod && tag != classfile::Tag::kInterfaceMethod) continue;
    if (const Callee callee = callees.At(constant); callee.effect || callee.store_effect)
      return true;
  }
  return false;
}

bool IsAmong(const FieldCall& call, const std::vector<FieldUse>& uses) {
  const FieldUseKind kind = call.kind == kRemove ? FieldUseKind::kRemove : FieldUseKind::kAdd;
  return std::ranges::binary_search(
      uses, FieldUse{call.field, kind, call.place.class_name, call.place.line, call.place.method});
}

}  // namespace
}  // namespace calls

std::vector<FieldCall> FindFieldCalls(const std::vector<const classfile::ClassFile*>& classes,
                                      const std::vector<FieldUse>& uses, const Models& models) {
  // Neighbours call the same methods, so they share what is known of those.
  constexpr size_t kBatch = 256;
  const Versions versions = VersionsOf(classes);
  const calls::Heirs heirs = calls::HeirsOf(classes);
  std::vector<std::vector<FieldCall>> batches((classes.size() + kBatch - 1) / kBatch);
  ParallelFor(batches.size(), [&](size_t batch) {
    calls::Names names(versions, models);
    calls::FieldFinder fields(versions, heirs);
    for (size_t i = batch * kBatch; i < std::min(classes.size(), (batch + 1) * kBatch); ++i) {
      calls::Callees callees(*classes[i], names);
      if (!calls::MayHaveCalls(callees)) continue;
      for (const classfile::Member& method : classes[i]->methods)
        calls::ListCalls(method, callees, fields, batches[batch]);
    }
    std::erase_if(batches[batch],
                  [&](const FieldCall& call) { return calls::IsAmong(call, uses); });
  });
  std::vector<FieldCall> found;
  for (std::vector<FieldCall>& some : batches) std::ranges::move(some, std::back_inserter(found));
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace weft
