#include "specs/models/model_entry.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/glob.h"
#include "specs/rules/language/signatures.h"

namespace weft {
namespace {

using guards::CallPattern;

// These are about the call as a whole, and take `true`.
bool HasNoOperand(Does effect) {
  constexpr std::array kOfTheCall = {
      Does::kDerives, Does::kMakes, Does::kVaries, Does::kClassifies, Does::kTellsTime,
      Does::kHandles, Does::kWaits, Does::kExits,  Does::kRejects,    Does::kCannotFail};
  return std::ranges::count(kOfTheCall, effect) > 0;
}

absl::Status AddOperand(const TomlNode& node, Does effect, ModelEntry& entry) {
  const std::string_view name = absl::StripAsciiWhitespace(node.text);
  const std::vector<CallPattern::Parameter>& parameters = entry.call.parameters;
  const auto named = std::ranges::find(parameters, name, &CallPattern::Parameter::name);
  if (named != parameters.end() && !name.empty()) {
    const size_t operand = OperandOfParameter(named - parameters.begin());
    if (operand >= Model::kLastOperand) {
      return node.Error(
          absl::StrCat("only the first ", Model::kLastOperand - 1, " parameters can be named"));
    }
    entry.model.Add(effect, operand);
  } else if (absl::EqualsIgnoreCase(name, "this")) {
    entry.model.Add(effect, kReceiver);
  } else if (absl::EqualsIgnoreCase(name, "arguments")) {
    const size_t last =
        entry.call.more ? Model::kLastOperand : std::min(parameters.size(), Model::kLastOperand);
    for (size_t operand = 1; operand <= last; ++operand) entry.model.Add(effect, operand);
  } else {
    std::vector<std::string_view> names = {"this", "arguments"};
    for (const CallPattern::Parameter& parameter : parameters) {
      if (!parameter.name.empty()) names.push_back(parameter.name);
    }
    return node.Locate(
        At(guards::DescribeCall(entry.call), UnknownWordError("operand", name, names)));
  }
  return absl::OkStatus();
}

absl::Status ReadDeed(const TomlNode& node, Does effect, ModelEntry& entry) {
  if (HasNoOperand(effect)) {
    WEFT_ASSIGN_OR_RETURN(const bool does, node.Bool());
    if (does) entry.model.Add(effect, Model::kTheCall);
    return absl::OkStatus();
  }
  if (node.type == TomlNode::Type::kBool)
    return node.Error(R"(expected "this", "arguments" or a parameter's name)");
  WEFT_ASSIGN_OR_RETURN(const auto names, node.Strings());
  for (const TomlNode& name : names) WEFT_RETURN_IF_ERROR(AddOperand(name, effect, entry));
  return absl::OkStatus();
}

// All that does not depend on the call.
absl::StatusOr<ModelEntry> ReadCommonKeys(const TomlNode& table) {
  ModelEntry entry;
  if (table.key == "model") {
    const TomlNode* type = table.Find("type");
    if (type == nullptr) return table.Error("needs the key \"type\"");
    WEFT_ASSIGN_OR_RETURN(entry.call.types, ReadClassGlobs(*type));
  }
  if (const TomlNode* except = table.Find("except")) {
    WEFT_ASSIGN_OR_RETURN(const auto calls, except->Strings());
    for (const TomlNode& call : calls) {
      WEFT_ASSIGN_OR_RETURN(entry.except.emplace_back(),
                            call.Locate(guards::ParseCallPattern(call.text)));
    }
  }
  if (const TomlNode* field = table.Find("field")) {
    WEFT_ASSIGN_OR_RETURN(entry.store.emplace().field, field->String());
  }
  if (const TomlNode* single = table.Find("single")) {
    if (!entry.store) return single->Error("needs the key \"field\"");
    WEFT_ASSIGN_OR_RETURN(entry.store->single, single->Bool());
  }
  return entry;
}

// Guards follow these calls too, and know neither globs over classes nor exceptions.
absl::Status CheckWrapper(const ModelEntry& entry) {
  const std::optional<size_t> wrapped = entry.model.Operand(Does::kWraps);
  if (!wrapped) return absl::OkStatus();
  for (size_t other = *wrapped + 1; other <= Model::kLastOperand; ++other) {
    if (entry.model.Has(Does::kWraps, other))
      return absl::InvalidArgumentError("a call wraps one operand");
  }
  const auto is_glob = [](std::string_view type) { return absl::StrContains(type, '*'); };
  if (entry.except.empty() && std::ranges::none_of(entry.call.types, is_glob))
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      R"(with "wraps", name each class and each call, without "except")");
}

absl::Status ReadModelTable(const TomlNode& table, std::vector<ModelEntry>& entries) {
  std::vector<std::string_view> keys = {"type", "call", "except", "field", "single"};
  keys.insert(keys.end(), kDoesNames.begin(), kDoesNames.end());
  WEFT_RETURN_IF_ERROR(table.CheckKeys(keys));
  WEFT_ASSIGN_OR_RETURN(const ModelEntry common, ReadCommonKeys(table));
  const TomlNode* list = table.Find("call");
  if (list == nullptr) return table.Error("needs the key \"call\"");
  WEFT_ASSIGN_OR_RETURN(const auto calls, list->Strings());
  if (calls.empty()) return list->Error("the list is empty");
  for (const TomlNode& call : calls) {
    ModelEntry entry = common;
    entry.origin = call.place;
    WEFT_ASSIGN_OR_RETURN(entry.call, call.Locate(guards::ParseCallPattern(call.text)));
    entry.call.types = common.call.types;
    for (const TomlNode& node : table.children) {
      const size_t effect = std::ranges::find(kDoesNames, node.key) - kDoesNames.begin();
      if (effect < kDoesNames.size())
        WEFT_RETURN_IF_ERROR(ReadDeed(node, static_cast<Does>(effect), entry));
    }
    if (!entry.model.known() && !entry.store) {
      return call.Error(absl::StrCat("nothing is said of ", guards::DescribeCall(entry.call),
                                     R"(; add a key such as closes = "this")"));
    }
    WEFT_RETURN_IF_ERROR(call.Locate(CheckWrapper(entry)));
    entries.push_back(std::move(entry));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<ModelEntry>> ReadModelEntries(const TomlNode& tables) {
  std::vector<ModelEntry> entries;
  WEFT_ASSIGN_OR_RETURN(const auto each, tables.Tables());
  for (const TomlNode& table : each) WEFT_RETURN_IF_ERROR(ReadModelTable(table, entries));
  return entries;
}

absl::StatusOr<std::vector<std::string>> ReadClassGlobs(const TomlNode& list) {
  WEFT_ASSIGN_OR_RETURN(const auto names, list.Strings());
  if (names.empty()) return list.Error("the list is empty");
  std::vector<std::string> classes;
  for (const TomlNode& node : names) {
    const std::string_view name = absl::StripAsciiWhitespace(node.text);
    if (absl::StrContains(name, '*')) {
      WEFT_RETURN_IF_ERROR(node.Locate(CheckClassGlob(name)));
      classes.push_back(absl::StrReplaceAll(name, {{".", "/"}}));
    } else {
      WEFT_ASSIGN_OR_RETURN(classes.emplace_back(), node.Locate(guards::ParseClassName(name)));
    }
  }
  return classes;
}

}  // namespace weft
