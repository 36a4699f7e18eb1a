#include "analysis/fields/declarers.h"

#include <algorithm>

namespace weft {
namespace {

using classfile::ClassFile;

bool Declares(const ClassFile& file, const classfile::MemberRef& field) {
  return std::ranges::any_of(file.fields, [&](const classfile::Member& member) {
    return file.pool.Utf8(member.name) == field.name &&
           file.pool.Utf8(member.descriptor) == field.descriptor;
  });
}

}  // namespace

Versions VersionsOf(const std::vector<const ClassFile*>& classes) {
  Versions versions;
  for (const ClassFile* file : classes) versions[file->Name()].push_back(file);
  return versions;
}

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

}  // namespace weft
