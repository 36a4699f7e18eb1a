#include "analysis/fields/field_uses.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "analysis/fields/declarers.h"
#include "analysis/fields/method_field_uses.h"
#include "base/parallel_for.h"
#include "classfile/code.h"
#include "classfile/descriptor.h"

namespace weft {
namespace {

using classfile::ClassFile;

bool NamesCollectionField(const classfile::ConstantPool& pool) {
  for (size_t constant = 1; constant < pool.size(); ++constant) {
    if (IsCollectionField(pool, constant)) return true;
  }
  return false;
}

std::vector<FieldUse> UsesIn(const ClassFile& file, const Versions& versions,
                             const Models& models) {
  std::vector<FieldUse> uses;
  if (!NamesCollectionField(file.pool)) return uses;
  for (const classfile::Member& method : file.methods) {
    const std::optional<classfile::Code> code =
        classfile::Code::Of(file, method).value_or(std::nullopt);
    if (!code) continue;
    for (const InstructionUse& use : MethodFieldUses(file, method, *code, models)) {
      const classfile::MemberRef field = file.pool.Member(use.field);
      for (const std::string_view owner : Declarers(field, versions)) {
        uses.push_back(
            {absl::StrCat(classfile::JavaName(owner), ".", classfile::ToUtf8(field.name)), use.kind,
             classfile::JavaName(file.Name()),
             code->LineAt(code->instructions[use.index].offset, file),
             classfile::ToUtf8(file.pool.Utf8(method.name))});
      }
    }
  }
  return uses;
}

}  // namespace

std::vector<FieldUse> FindFieldUses(const std::vector<const ClassFile*>& classes,
                                    const Models& models) {
  const Versions versions = VersionsOf(classes);
  std::vector<std::vector<FieldUse>> by_class(classes.size());
  ParallelFor(classes.size(),
              [&](size_t i) { by_class[i] = UsesIn(*classes[i], versions, models); });
  std::vector<FieldUse> uses;
  for (std::vector<FieldUse>& some : by_class) std::ranges::move(some, std::back_inserter(uses));
  std::ranges::sort(uses);
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
  return uses;
}

}  // namespace weft
