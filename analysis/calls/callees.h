#ifndef WEFT_ANALYSIS_CALLS_CALLEES_H_
#define WEFT_ANALYSIS_CALLS_CALLEES_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/fields/declarers.h"
#include "analysis/site.h"
#include "classfile/bootstrap_methods.h"
#include "classfile/class_file.h"
#include "specs/models/models.h"

namespace weft::calls {

// What a method's class, name and descriptor suggest of it.
struct Callee {
  std::string_view owner;
  std::optional<FieldCallKind> effect;  // On its first operand.
  bool analysed = false;
  bool hands_out = false;  // Its result lies inside its first operand.

  const LibraryStore* store = nullptr;
  std::optional<FieldCallKind> store_effect;  // Empty if it gives the store's object.
};

// What is known of classes, each looked up once. For one thread.
class Names {
 public:
  struct OfClass {
    bool analysed = false;
    bool jdk = false;
    bool container = false;
    bool inert = false;
  };

  Names(const Versions& classes, const Models& models) : classes_(classes), models_(models) {}

  const Models& models() const { return models_; }
  OfClass Class(std::string_view name);  // In the file's form.

 private:
  const Versions& classes_;
  const Models& models_;
  absl::flat_hash_map<std::string_view, OfClass> of_class_;
};

// The methods that one class calls.
class Callees {
 public:
  Callees(const classfile::ClassFile& file, Names& names)
      : file_(file), names_(names), positions_(file.pool.size()) {}

  const classfile::ClassFile& file() const { return file_; }
  Names& names() const { return names_; }

  // A bound method reference, `list::add`, counts as a call of that method.
  Callee At(uint16_t constant);

 private:
  classfile::MemberRef BoundMethod(uint16_t call_site);
  Callee Judge(const classfile::MemberRef& method) const;

  const classfile::ClassFile& file_;
  Names& names_;
  std::optional<std::vector<classfile::BootstrapMethod>> bootstraps_;
  std::vector<uint16_t> positions_;  // By constant: in `judged_`, from 1.
  std::vector<Callee> judged_;
};

}  // namespace weft::calls

#endif  // WEFT_ANALYSIS_CALLS_CALLEES_H_
