#ifndef WEFT_SPECS_TOML_TOML_NODE_H_
#define WEFT_SPECS_TOML_TOML_NODE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"

namespace weft {

// A TOML value that knows where it stands, so that each complaint about it can say so.
struct TomlNode {
  enum class Type : uint8_t { kString, kInteger, kFloat, kBool, kArray, kTable, kOther };

  Type type = Type::kOther;
  std::string key;    // An element of an array has the array's key.
  std::string place;  // `file:line`.
  std::string text;
  bool boolean = false;
  int64_t integer = 0;
  double number = 0;               // Of an integer too.
  std::vector<TomlNode> children;  // In the file's order.

  // `file:line: key: cause`.
  absl::Status Error(std::string_view cause) const;
  // The same for a status, which is passed through if OK.
  absl::Status Locate(const absl::Status& status) const;
  template <typename T>
  absl::StatusOr<T> Locate(absl::StatusOr<T> result) const {
    if (!result.ok()) return Locate(result.status());
    return result;
  }

  // The child with this key, or null.
  const TomlNode* Find(std::string_view name) const;

  // Fails unless this is a table with no key but `known` ones. Messages call it `heading`, if
  // that is more than its key.
  absl::Status CheckKeys(absl::Span<const std::string_view> known,
                         std::string_view heading = "") const;
  absl::StatusOr<bool> Bool() const;
  absl::StatusOr<std::string_view> String() const;
  // The elements of an array of strings; a lone string stands for an array of one.
  absl::StatusOr<absl::Span<const TomlNode>> Strings() const;
  // The tables written as `[[key]]` or `[[heading]]`.
  absl::StatusOr<absl::Span<const TomlNode>> Tables(std::string_view heading = "") const;
};

// The root table. `file` is for messages.
absl::StatusOr<TomlNode> ParseToml(std::string_view text, std::string_view file);

}  // namespace weft

#endif  // WEFT_SPECS_TOML_TOML_NODE_H_
