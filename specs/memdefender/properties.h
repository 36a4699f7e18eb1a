#ifndef WEFT_SPECS_MEMDEFENDER_PROPERTIES_H_
#define WEFT_SPECS_MEMDEFENDER_PROPERTIES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

struct Property {
  std::string key;
  std::string value;
  int line = 0;  // Where the key stands.

  bool operator==(const Property&) const = default;
};

// Reads the syntax of `java.util.Properties.load` from UTF-8 text, keeping the file's order and
// any repeated keys. `file` is for messages.
absl::StatusOr<std::vector<Property>> ParseProperties(std::string_view text, std::string_view file);

}  // namespace weft

#endif  // WEFT_SPECS_MEMDEFENDER_PROPERTIES_H_
