#include "specs/entries/toml_spec.h"

#include <array>
#include <vector>

#include "base/status_macros.h"
#include "specs/entries/accept_entry.h"
#include "specs/entries/guard_entry.h"
#include "specs/entries/inject_entry.h"
#include "specs/entries/resource_entry.h"
#include "specs/models/model_entry.h"
#include "specs/toml/toml_node.h"
#include "specs/wrappers/wrap_entry.h"

namespace weft {
namespace {

constexpr std::array<std::string_view, 7> kTables = {"monitor",  "inject", "wrap", "guard",
                                                     "resource", "accept", "model"};

absl::Status ReadMonitor(const TomlNode& table, Options& options) {
  std::vector<std::string_view> keys(kOptionNames.begin(), kOptionNames.end());
  keys.insert(keys.end(), {"fail_on", "on_violation"});
  WEFT_RETURN_IF_ERROR(table.CheckKeys(keys));
  for (const TomlNode& node : table.children) {
    const std::string_view name = OptionName(node.key);
    if (!IsRepeatable(name)) WEFT_RETURN_IF_ERROR(node.String().status());
    WEFT_ASSIGN_OR_RETURN(const auto values, node.Strings());
    for (const TomlNode& value : values) {
      WEFT_RETURN_IF_ERROR(value.Locate(SetOption(name, value.text, options)));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckTopLevel(const TomlNode& root) {
  for (const TomlNode& node : root.children) {
    if (EnumNamed<size_t>(kOptionNames, OptionName(node.key))) {
      return node.Error("this key belongs under a table's heading, such as [monitor]");
    }
  }
  return root.CheckKeys(kTables);
}

}  // namespace

absl::StatusOr<Spec> ParseTomlSpec(std::string_view text, const std::string& file, bool shipped) {
  WEFT_ASSIGN_OR_RETURN(const TomlNode root, ParseToml(text, file));
  if (!shipped) WEFT_RETURN_IF_ERROR(CheckTopLevel(root));
  Spec spec;
  for (const TomlNode& node : root.children) {
    if (node.key == "monitor") {
      WEFT_RETURN_IF_ERROR(ReadMonitor(node, spec.monitor));
    } else if (node.key == "wrap") {
      WEFT_ASSIGN_OR_RETURN(spec.wrappers, ReadWrapEntries(node));
    } else if (node.key == "resource") {
      WEFT_ASSIGN_OR_RETURN(spec.resources, ReadResourceEntries(node));
    } else if (node.key == "model") {
      WEFT_ASSIGN_OR_RETURN(spec.models, ReadModelEntries(node));
    } else if (node.key == "guard" || node.key == "search") {
      if (node.Find("on") != nullptr) return node.Error("[[guard.on]] needs a [[guard]] above it");
      WEFT_ASSIGN_OR_RETURN(const auto tables, node.Tables());
      for (const TomlNode& table : tables) {
        WEFT_ASSIGN_OR_RETURN(spec.rules.emplace_back(),
                              node.key == "guard" ? ReadGuardEntry(table) : ReadSearchEntry(table));
        spec.rules.back().shipped = shipped;
      }
    } else if (node.key == "accept") {
      WEFT_ASSIGN_OR_RETURN(const auto tables, node.Tables());
      for (const TomlNode& table : tables) {
        WEFT_ASSIGN_OR_RETURN(spec.accepted.emplace_back(), ReadAcceptEntry(table));
      }
    } else {
      WEFT_ASSIGN_OR_RETURN(const auto tables, node.Tables());
      for (const TomlNode& table : tables) {
        WEFT_ASSIGN_OR_RETURN(spec.injections.emplace_back(), ReadInjectEntry(table));
      }
    }
  }
  ResolvePaths(file.substr(0, file.rfind('/') + 1), spec.monitor);
  return spec;
}

}  // namespace weft
