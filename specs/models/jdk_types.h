#ifndef WEFT_SPECS_MODELS_JDK_TYPES_H_
#define WEFT_SPECS_MODELS_JDK_TYPES_H_

#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

// The JDK's common types, from a table of our own, so that no JDK need be at hand. Names are
// written as `a/B$C`.
namespace weft {

struct JdkType {
  // The checked exceptions that some overload of the method declares.
  std::vector<std::string_view> Throws(std::string_view method) const;

  std::vector<std::string_view> parents;    // Without `Object`.
  std::vector<std::string_view> ancestors;  // Likewise.
  std::string_view throwers;                // The rest of its line in the table.
};

// A type that has neither a parent nor a checked exception is left out.
const absl::flat_hash_map<std::string_view, JdkType>& JdkTypeTable();

// Empty for any other type.
std::span<const std::string_view> JdkAncestors(std::string_view type);

}  // namespace weft

#endif  // WEFT_SPECS_MODELS_JDK_TYPES_H_
