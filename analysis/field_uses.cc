#include "analysis/field_uses.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "analysis/method_field_uses.h"
#include "classfile/code.h"
#include "classfile/descriptor.h"
#include "classfile/inputs/parallel_for.h"

namespace weft {
namespace {

using classfile::ClassFile;
using Versions = absl::flat_hash_map<std::string_view, std::vector<const ClassFile*>>;

bool Declares(const ClassFile& file, const classfile::MemberRef& field) {
  return std::ranges::any_of(file.fields, [&](const classfile::Member& member) {
    return file.pool.Utf8(member.name) == field.name &&
           file.pool.Utf8(member.descriptor) == field.descriptor;
  });
}

// JVMS 5.4.3.2. There are several only where versions of a class disagree.
std::set<std::string_view> Declarers(const classfile::MemberRef& field, const Versions& versions) {
  std::set<std::string_view> declarers;
  std::set<std::string_view> seen;
  for (std::vector<std::string_view> pending = {field.owner}; !pending.empty();) {
    const auto found = versions.find(pending.back());
    pending.pop_back();
    if (found == versions.end() || !seen.insert(found->first).second) continue;
    for (const ClassFile* file : found->second) {
      if (Declares(*file, field)) {
        declarers.insert(file->Name());
        continue;
      }
      pending.push_back(file->SuperName());
      for (const uint16_t each : file->interfaces) pending.push_back(file->pool.ClassName(each));
    }
  }
  return declarers;
}

bool NamesCollectionField(const classfile::ConstantPool& pool) {
  for (size_t constant = 1; constant < pool.size(); ++constant) {
    if (IsCollectionField(pool, constant)) return true;
  }
  return false;
}

std::vector<FieldUse> UsesIn(const ClassFile& file, const Versions& versions) {
  std::vector<FieldUse> uses;
  if (!NamesCollectionField(file.pool)) return uses;
  for (const classfile::Member& method : file.methods) {
    const std::optional<classfile::Code> code =
        classfile::Code::Of(file, method).value_or(std::nullopt);
    if (!code) continue;
    for (const InstructionUse& use : MethodFieldUses(file, method, *code)) {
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

std::vector<FieldUse> FindFieldUses(const std::vector<const ClassFile*>& classes) {
  Versions versions;
  for (const ClassFile* file : classes) versions[file->Name()].push_back(file);
  std::vector<std::vector<FieldUse>> by_class(classes.size());
  classfile::ParallelFor(classes.size(),
                         [&](size_t i) { by_class[i] = UsesIn(*classes[i], versions); });
  std::vector<FieldUse> uses;
  for (std::vector<FieldUse>& some : by_class) std::ranges::move(some, std::back_inserter(uses));
  std::ranges::sort(uses);
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
  return uses;
}

}  // namespace weft
