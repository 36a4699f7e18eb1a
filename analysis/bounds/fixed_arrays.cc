#include "analysis/bounds/fixed_arrays.h"

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"

namespace weft::bounds {
namespace {

// Other classes are out of sight. They seldom assign a field that is not theirs, except an exposed
// one, or that of a nested class, as a tree does to its nodes.
bool OthersMayAssign(const classfile::ClassFile& file, const classfile::Member& field) {
  if ((field.access & classfile::kAccFinal) != 0) return false;
  return (field.access & (classfile::kAccPublic | classfile::kAccProtected)) != 0 ||
         file.Name().find('$') != std::string_view::npos;
}

}  // namespace

FixedArrays::FixedArrays(const classfile::ClassFile& file) : file_(file) {
  for (const classfile::Member& field : file.fields) {
    if (IsObjectArray(file.pool.Utf8(field.descriptor)) &&
        (field.access & classfile::kAccSynthetic) == 0 && !OthersMayAssign(file, field)) {
      initialised_[file.pool.Utf8(field.name)] = false;
    }
  }
}

void FixedArrays::NoteAssignments(const classfile::Member& method, const classfile::Code& code) {
  if (initialised_.empty()) return;
  const std::string_view name = file_.pool.Utf8(method.name);
  for (const classfile::Instruction& instruction : code.instructions) {
    const bool is_static = instruction.opcode == classfile::kPutstatic;
    if (!is_static && instruction.opcode != classfile::kPutfield) continue;
    const classfile::MemberRef field = file_.pool.Member(instruction.operand);
    const auto found = initialised_.find(field.name);
    if (found == initialised_.end() || field.owner != file_.Name()) continue;
    if (name == (is_static ? "<clinit>" : "<init>")) {
      found->second = true;
    } else {
      initialised_.erase(found);
    }
  }
}

void FixedArrays::AppendTo(std::vector<Bound>& bounds) const {
  for (const auto& [name, initialised] : initialised_) {
    if (!initialised) continue;
    Bound& bound = bounds.emplace_back(Bound{.kind = BoundKind::kFixedArray,
                                             .owner = classfile::JavaName(file_.Name()),
                                             .field = classfile::ToUtf8(name)});
    bound.origin = absl::StrCat("the fixed length of ", bound.owner, ".", bound.field);
  }
}

}  // namespace weft::bounds
