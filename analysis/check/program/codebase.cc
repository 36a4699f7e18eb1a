#include "analysis/check/program/codebase.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/parallel_for.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using classfile::ClassFile;

std::vector<const ClassFile*> Both(std::span<const ClassFile* const> first,
                                   std::span<const ClassFile* const> second) {
  std::vector<const ClassFile*> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  return all;
}

}  // namespace

Codebase::Codebase(std::span<const ClassFile* const> inputs,
                   std::span<const ClassFile* const> libraries)
    : hierarchy_(Both(inputs, libraries)) {
  size_t method_count = 0;
  size_t position = 0;
  for (const ClassFile* file : Both(inputs, libraries)) {
    const bool checked = position++ < inputs.size();
    if (!class_ids_.try_emplace(file->Name(), classes_.size()).second) continue;
    classes_.push_back({file, checked, static_cast<MethodId>(method_count)});
    method_count += file->methods.size();
  }
  methods_.reserve(method_count);
  method_ids_.reserve(method_count);
  for (uint32_t owner = 0; owner < classes_.size(); ++owner) {
    const ClassFile& file = *classes_[owner].file;
    const auto key = [&](const classfile::Member& member) {
      return std::tuple(file.Name(), file.pool.Utf8(member.name),
                        file.pool.Utf8(member.descriptor));
    };
    for (const classfile::Member& field : file.fields) fields_.emplace(key(field), fields_.size());
    for (const classfile::Member& method : file.methods) {
      method_ids_.emplace(key(method), methods_.size());
      methods_.push_back(
          {owner, method.access, file.pool.Utf8(method.name), file.pool.Utf8(method.descriptor)});
    }
  }
  FindNamesakes();
  std::vector<std::vector<Skipped>> skipped(classes_.size());
  ParallelFor(classes_.size(), [&](size_t i) { Decode(classes_[i], skipped[i]); });
  for (const auto& some : skipped) skipped_.insert(skipped_.end(), some.begin(), some.end());
  for (MethodId id = 0; id < methods_.size(); ++id) {
    for (const MethodId declared : methods_[id].overrides)
      methods_[declared].overriders.push_back(id);
  }
}

void Codebase::FindNamesakes() {
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, FieldId> by_name;
  by_name.reserve(fields_.size());
  for (const auto& [member, field] : fields_) {
    const FieldId other =
        by_name.try_emplace({get<0>(member), get<1>(member)}, field).first->second;
    // A class file may also give one name to fields of different types.
    if (other != field) namesakes_.insert({other, field});
  }
  for (const auto& [member, field] : by_name) {
    for (const std::string_view ancestor : hierarchy_.Ancestors(member.first)) {
      const auto hidden = by_name.find({ancestor, member.second});
      if (hidden != by_name.end()) namesakes_.insert({field, hidden->second});
    }
  }
}

void Codebase::Decode(ClassInfo& owner, std::vector<Skipped>& skipped) {
  const ClassFile& file = *owner.file;
  owner.bootstraps = ReadBootstrapMethods(file);
  std::vector<std::string_view> ancestors;
  std::ranges::remove_copy_if(hierarchy_.Ancestors(file.Name()), std::back_inserter(ancestors),
                              IsJdk);
  MethodInfo* method = methods_.data() + owner.first_method;
  for (const classfile::Member& member : file.methods) {
    MethodInfo& info = *method++;
    info.throws = DeclaredExceptions(file, member);
    if (!info.IsInitializer() && !info.Has(classfile::kAccStatic | classfile::kAccPrivate)) {
      for (const std::string_view ancestor : ancestors) {
        const auto found = method_ids_.find({ancestor, info.name, info.descriptor});
        if (found != method_ids_.end()) info.overrides.push_back(found->second);
      }
    }
    auto code = classfile::Code::Of(file, member);
    if (code.ok()) {
      info.code = *std::move(code);
    } else if (owner.checked) {
      skipped.push_back({classfile::JavaName(file.Name()), classfile::ToUtf8(info.name),
                         std::string(code.status().message())});
    }
    if (!info.code) continue;
    info.returns = false;
    for (const classfile::Instruction& instruction : info.code->instructions) {
      const classfile::Opcode op = instruction.opcode;
      info.returns |= classfile::IsReturn(op);
      info.has_throw |= op == classfile::kAthrow;
    }
  }
}

const ClassInfo* Codebase::FindClass(std::string_view name) const {
  const auto found = class_ids_.find(name);
  return found == class_ids_.end() ? nullptr : &classes_[found->second];
}

uint32_t Codebase::Find(const Members& members, const classfile::MemberRef& ref) const {
  auto found = members.find({ref.owner, ref.name, ref.descriptor});
  if (found != members.end()) return found->second;
  if (ref.name == "<init>") return kNone;
  for (const std::string_view ancestor : hierarchy_.Ancestors(ref.owner)) {
    found = members.find({ancestor, ref.name, ref.descriptor});
    if (found != members.end()) return found->second;
  }
  return kNone;
}

SitePlace PlaceOf(const Codebase& code, Place place) {
  const ClassFile& file = *code.OwnerOf(place.method).file;
  const MethodInfo& method = code[place.method];
  return {classfile::JavaName(file.Name()), classfile::ToUtf8(method.name),
          method.code->LineAt(code.At(place).offset, file)};
}

}  // namespace weft::check
