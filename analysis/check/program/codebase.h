#ifndef WEFT_ANALYSIS_CHECK_PROGRAM_CODEBASE_H_
#define WEFT_ANALYSIS_CHECK_PROGRAM_CODEBASE_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "analysis/check/program/hierarchy.h"
#include "analysis/site.h"
#include "classfile/bootstrap_methods.h"
#include "classfile/class_file.h"
#include "classfile/code.h"

namespace weft::check {

// Positions in a `Codebase`, which follow the order of its classes.
using MethodId = uint32_t;
using FieldId = uint32_t;
inline constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();

// One instruction.
struct Place {
  MethodId method = kNone;
  uint32_t index = 0;

  explicit operator bool() const { return method != kNone; }
  auto operator<=>(const Place&) const = default;
};

struct ClassInfo {
  const classfile::ClassFile* file = nullptr;
  bool checked = false;  // An input, and not a library of the inputs.
  MethodId first_method = 0;
  std::vector<classfile::BootstrapMethod> bootstraps;
};

struct MethodInfo {
  bool Has(uint16_t flag) const { return (access & flag) != 0; }
  bool IsStatic() const { return Has(classfile::kAccStatic); }
  bool IsSynchronized() const { return Has(0x0020); }
  bool IsInitializer() const { return name.starts_with('<'); }

  uint32_t owner = 0;
  uint16_t access = 0;
  std::string_view name;
  std::string_view descriptor;
  std::optional<classfile::Code> code;
  TypeList throws;
  std::vector<MethodId> overrides;  // Declarations in the codebase.
  std::vector<MethodId> overriders;
  bool returns = true;     // It has no code, or some `return`.
  bool has_throw = false;  // It has an `athrow`.
};

// The classes under analysis and their libraries, decoded and indexed.
class Codebase {
 public:
  // Of two classes with one name the first counts, and inputs come before libraries. The classes
  // must outlive it.
  Codebase(std::span<const classfile::ClassFile* const> inputs,
           std::span<const classfile::ClassFile* const> libraries);

  const Hierarchy& hierarchy() const { return hierarchy_; }
  std::span<const ClassInfo> classes() const { return classes_; }
  std::span<const MethodInfo> methods() const { return methods_; }
  size_t field_count() const { return fields_.size(); }
  // The inputs' methods whose code is damaged.
  const std::vector<Skipped>& skipped() const { return skipped_; }

  const MethodInfo& operator[](MethodId id) const { return methods_[id]; }
  const ClassInfo& OwnerOf(MethodId id) const { return classes_[methods_[id].owner]; }
  const classfile::Instruction& At(Place place) const {
    return methods_[place.method].code->instructions[place.index];
  }
  // The class file's name for the field or method that the instruction refers to.
  classfile::MemberRef MemberAt(Place place) const {
    return OwnerOf(place.method).file->pool.Member(At(place).operand);
  }

  // Null if it is not in the codebase.
  const ClassInfo* FindClass(std::string_view name) const;
  const classfile::Member& MemberOf(MethodId id) const {
    return OwnerOf(id).file->methods[id - OwnerOf(id).first_method];
  }
  // The declaration that `ref` leads to, in its class or an ancestor; or `kNone`.
  MethodId FindMethod(const classfile::MemberRef& ref) const { return Find(method_ids_, ref); }
  FieldId FindField(const classfile::MemberRef& ref) const { return Find(fields_, ref); }
  // Whether the field hides one of a superclass, or is hidden by one of a subclass.
  bool HasNamesake(FieldId field) const { return namesakes_.contains(field); }

 private:
  using Members =
      absl::flat_hash_map<std::tuple<std::string_view, std::string_view, std::string_view>,
                          uint32_t>;

  uint32_t Find(const Members& members, const classfile::MemberRef& ref) const;
  void FindNamesakes();
  void Decode(ClassInfo& owner, std::vector<Skipped>& skipped);

  Hierarchy hierarchy_;
  std::vector<ClassInfo> classes_;
  std::vector<MethodInfo> methods_;
  absl::flat_hash_map<std::string_view, uint32_t> class_ids_;
  Members method_ids_;
  Members fields_;
  absl::flat_hash_set<FieldId> namesakes_;
  std::vector<Skipped> skipped_;
};

SitePlace PlaceOf(const Codebase& code, Place place);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_PROGRAM_CODEBASE_H_
