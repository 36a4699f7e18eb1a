#ifndef WEFT_SPECS_MODELS_MODELS_H_
#define WEFT_SPECS_MODELS_MODELS_H_

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "classfile/constant_pool.h"
#include "specs/models/model.h"

namespace weft {

class ModelIndex;

// What libraries' methods do: the tables in this folder, which are read when first needed, and
// those of the user's specs. Cheap to copy, and many threads may share one.
class Models {
 public:
  Models() = default;
  explicit Models(std::vector<ModelEntry> from_specs);

  // Subtyping is known only among the JDK's classes, unless `ancestors` gives that of the callee's.
  Model Of(const classfile::MemberRef& callee) const;
  Model Of(const classfile::MemberRef& callee, std::span<const std::string_view> ancestors) const;

  // Weft's own come first.
  std::vector<const ModelEntry*> Entries() const;

 private:
  std::shared_ptr<const ModelIndex> from_specs_;
};

// What a method's name suggests, whatever its class. For when there is nothing better.
Model GuessOf(const classfile::MemberRef& callee);

// The operand of a call that starts at one of the stack slots which it takes.
size_t OperandAtSlot(std::string_view descriptor, bool has_receiver, size_t slot);

// `type` is written as `a/B$C`, or in the second as `a.B$C`.
bool IsOfKind(ClassKind kind, std::string_view type);
bool NamesKind(ClassKind kind, std::string_view java_name);

// The names and texts of the tables in this folder.
std::span<const std::pair<std::string_view, std::string_view>> ShippedModelFiles();

// Whether the shipped tables could be read. If not they are empty, since a JVM must not abort.
absl::Status ShippedModelsStatus();

}  // namespace weft

#endif  // WEFT_SPECS_MODELS_MODELS_H_
