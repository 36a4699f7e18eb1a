#include "specs/entries/accept_entry.h"

#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"

namespace weft {
namespace {

absl::StatusOr<std::string> RequiredText(const TomlNode& table, std::string_view key,
                                         std::string_view meaning) {
  const TomlNode* node = table.Find(key);
  if (node == nullptr) return table.Error(absl::StrCat("needs the key \"", key, "\": ", meaning));
  WEFT_ASSIGN_OR_RETURN(std::string_view text, node->String());
  text = absl::StripAsciiWhitespace(text);
  if (text.empty()) return node->Error(absl::StrCat("is blank; give ", meaning));
  return std::string(text);
}

}  // namespace

// Not every holder is a field, so the glob is not held to the rules for a class's name.
absl::StatusOr<AcceptedHolder> ReadAcceptEntry(const TomlNode& table) {
  WEFT_RETURN_IF_ERROR(table.CheckKeys({"holder", "reason"}));
  AcceptedHolder accepted{.origin = table.place};
  WEFT_ASSIGN_OR_RETURN(
      accepted.holder,
      RequiredText(table, "holder", "the holder as reports print it, such as a.Cache.ENTRIES"));
  WEFT_ASSIGN_OR_RETURN(accepted.reason, RequiredText(table, "reason", "why this holder may grow"));
  return accepted;
}

}  // namespace weft
