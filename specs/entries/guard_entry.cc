#include "specs/entries/guard_entry.h"

#include <array>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/entries/guard_event.h"
#include "specs/rules/build_expr.h"
#include "specs/rules/language/expr_parser.h"
#include "specs/site_kind.h"

namespace weft {
namespace {

using guards::Flag;
using guards::Rule;

constexpr std::array<std::string_view, 13> kGuardKeys = {
    "name",   "type", "flags", "links", "at_end",  "message", "on_exception",
    "reason", "fix",  "rank",  "only",  "follows", "on"};
constexpr std::array<std::string_view, 3> kRankNames = {"high", "medium", "low"};
constexpr std::array<std::string_view, 3> kOnlyNames = {"both", "static", "runtime"};
constexpr std::array<std::string_view, 3> kFollowsNames = {"nothing", "wrappers", "views"};

template <typename Enum>
absl::Status ReadWord(const TomlNode& node, const std::array<std::string_view, 3>& names,
                      Enum& value) {
  WEFT_ASSIGN_OR_RETURN(const std::string_view word, node.String());
  const auto named =
      EnumNamed<Enum>(names, absl::AsciiStrToLower(absl::StripAsciiWhitespace(word)));
  if (!named) return node.Locate(UnknownWordError("value", word, names));
  value = *named;
  return absl::OkStatus();
}

absl::Status AddFlag(const TomlNode& node, Flag flag, Rule& rule) {
  WEFT_RETURN_IF_ERROR(node.Locate(guards::CheckNewName(flag.name, rule.flags)));
  if (rule.flags.size() == guards::kMostFlags) {
    return node.Error(absl::StrCat("a guard has at most ", guards::kMostFlags, " flags and links"));
  }
  rule.flags.push_back(std::move(flag));
  return absl::OkStatus();
}

absl::Status ReadFlags(const TomlNode& table, Rule& rule) {
  if (table.type != TomlNode::Type::kTable) {
    return table.Error("expected each flag with its first value, as in { open = false }");
  }
  for (const TomlNode& node : table.children) {
    Flag flag{.name = node.key};
    if (node.type == TomlNode::Type::kBool) {
      flag.initial = guards::Bool(node.boolean);
    } else if (node.type == TomlNode::Type::kString) {
      flag.type = Flag::Type::kText;
      flag.initial = guards::Text(node.text);
    } else if (node.type == TomlNode::Type::kInteger && std::in_range<int32_t>(node.integer)) {
      flag.type = Flag::Type::kNumber;
      flag.initial = guards::Number(node.number);
    } else {
      return node.Error("expected true, false, a whole number of 32 bits or a string");
    }
    WEFT_RETURN_IF_ERROR(AddFlag(node, std::move(flag), rule));
  }
  return absl::OkStatus();
}

absl::Status ReadLinks(const TomlNode& list, Rule& rule) {
  WEFT_ASSIGN_OR_RETURN(const auto names, list.Strings());
  for (const TomlNode& name : names) {
    WEFT_RETURN_IF_ERROR(AddFlag(name, {.name = name.text, .type = Flag::Type::kLink}, rule));
  }
  return absl::OkStatus();
}

absl::Status ReadAtEnd(const TomlNode& list, Rule& rule) {
  const guards::CallPattern no_call;
  const guards::ExprNames names{rule.flags, no_call, guards::ExprNames::Moment::kAtEnd};
  WEFT_ASSIGN_OR_RETURN(const auto conditions, list.Strings());
  for (const TomlNode& node : conditions) {
    WEFT_ASSIGN_OR_RETURN(guards::Expr condition, node.Locate(ParseCondition(node.text, names)));
    const bool is_plain = condition.op == guards::Expr::Op::kNot &&
                          condition.operands[0] == guards::OwnFlag(condition.operands[0].index);
    std::string message =
        is_plain
            ? absl::StrCat("the object is dropped while ",
                           rule.flags[condition.operands[0].index].name, " is still true")
            : absl::StrCat("the object is dropped while ", OneLine(node.text), " does not hold");
    rule.at_end.push_back({std::move(condition), std::move(message), true, node.place});
  }
  return absl::OkStatus();
}

// The keys that hold no expression, and so may be read in any order.
absl::Status ReadDeclaration(const TomlNode& node, Rule& rule) {
  if (node.key == "flags") return ReadFlags(node, rule);
  if (node.key == "links") return ReadLinks(node, rule);
  if (node.key == "rank") return ReadWord(node, kRankNames, rule.rank);
  if (node.key == "only") return ReadWord(node, kOnlyNames, rule.only);
  if (node.key == "follows") return ReadWord(node, kFollowsNames, rule.follows);
  if (node.key == "type") {
    WEFT_ASSIGN_OR_RETURN(rule.types, ReadClassNames(node));
  } else if (node.key == "on_exception") {
    WEFT_ASSIGN_OR_RETURN(rule.ends_on_exception, node.Bool());
  } else if (node.key != "at_end" && node.key != "message" && node.key != "on") {
    WEFT_ASSIGN_OR_RETURN(const std::string_view text, node.String());
    (node.key == "name" ? rule.name : node.key == "fix" ? rule.fix : rule.reason) = OneLine(text);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Rule> ReadGuardEntry(const TomlNode& table) {
  if (table.Find("call") != nullptr) {
    return table.Find("call")->Error("this key belongs under the heading [[guard.on]]");
  }
  WEFT_RETURN_IF_ERROR(table.CheckKeys(kGuardKeys));
  Rule rule{.origin = table.place};
  for (const TomlNode& node : table.children) WEFT_RETURN_IF_ERROR(ReadDeclaration(node, rule));
  if (rule.name.empty()) return table.Error("needs the key \"name\"");
  if (rule.types.empty()) return table.Error("needs the key \"type\"");
  rule.any_birth = rule.follows == Rule::Follows::kNothing;
  if (const TomlNode* at_end = table.Find("at_end")) WEFT_RETURN_IF_ERROR(ReadAtEnd(*at_end, rule));
  if (const TomlNode* node = table.Find("message")) {
    WEFT_ASSIGN_OR_RETURN(const std::string_view message, node->String());
    if (rule.at_end.empty()) return node->Error("here it describes at_end, which is missing");
    for (guards::Check& check : rule.at_end) check.message = OneLine(message);
  }
  if (const TomlNode* on = table.Find("on")) {
    WEFT_ASSIGN_OR_RETURN(const auto events, on->Tables("guard.on"));
    for (const TomlNode& event : events) WEFT_RETURN_IF_ERROR(ReadGuardEvents(event, rule));
  }
  if (rule.events.empty()) return table.Error("needs at least one [[guard.on]] table");
  return rule;
}

absl::StatusOr<Rule> ReadSearchEntry(const TomlNode& table) {
  WEFT_RETURN_IF_ERROR(table.CheckKeys({"name", "reason", "fix", "rank"}));
  Rule rule{.origin = table.place, .only = Rule::Only::kStatic, .searched = true};
  for (const TomlNode& node : table.children) WEFT_RETURN_IF_ERROR(ReadDeclaration(node, rule));
  return rule;
}

}  // namespace weft
