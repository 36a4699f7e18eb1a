#ifndef WEFT_SPECS_MODELS_MODEL_INDEX_H_
#define WEFT_SPECS_MODELS_MODEL_INDEX_H_

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "classfile/constant_pool.h"
#include "specs/models/model.h"

namespace weft {

// Finds the entries that describe a call. Many threads may share one.
class ModelIndex {
 public:
  // With `by_words`, `add*` stands for `addListener` and not for `address`.
  explicit ModelIndex(std::vector<ModelEntry> entries = {}, bool by_words = false);
  ModelIndex(ModelIndex&&) = default;

  const std::vector<ModelEntry>& entries() const { return entries_; }

  // Adds to `model` what they say. `ancestors` are those of the callee's class.
  void Describe(const classfile::MemberRef& callee, std::span<const std::string_view> ancestors,
                Model& model) const;

 private:
  struct Glob {
    std::string_view stem;  // Up to the first `*`.
    const ModelEntry* entry;
  };

  std::vector<ModelEntry> entries_;
  bool by_words_;
  absl::flat_hash_map<std::string_view, std::vector<const ModelEntry*>> by_name_;
  std::array<std::vector<Glob>, 256> by_initial_;
  // Those whose name starts with `*`. For a glob over types, the key is empty.
  absl::flat_hash_map<std::string_view, std::vector<const ModelEntry*>> by_type_;
};

}  // namespace weft

#endif  // WEFT_SPECS_MODELS_MODEL_INDEX_H_
