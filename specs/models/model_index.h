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
  struct Named {
    // The method's name up to the first `*`, and after the last.
    std::string_view start;
    std::string_view end;
    bool whole = false;          // It has no `*`.
    std::string_view type_glob;  // Empty if there is none to match.
    const ModelEntry* entry = nullptr;
  };
  // By the first letter of the name, which may be `*`, modulo their number.
  using Methods = std::array<std::vector<Named>, 32>;

  void Consider(const Methods& methods, const classfile::MemberRef& callee, Model& model) const;

  std::vector<ModelEntry> entries_;
  bool by_words_;
  absl::flat_hash_map<std::string_view, Methods> by_type_;
  Methods of_any_type_;
};

}  // namespace weft

#endif  // WEFT_SPECS_MODELS_MODEL_INDEX_H_
