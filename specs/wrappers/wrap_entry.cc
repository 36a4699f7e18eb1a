#include "specs/wrappers/wrap_entry.h"

#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/glob.h"
#include "specs/java_types.h"

namespace weft {
namespace {

constexpr std::array<std::string_view, 5> kKeys = {"class", "methods", "via", "kind", "wrapper"};
constexpr std::array<std::string_view, 4> kKinds = {"factory", "box", "clone", "reflect"};

absl::StatusOr<std::string> Descriptor(const TomlNode& node, std::string_view type) {
  std::string dimensions;
  type = absl::StripAsciiWhitespace(type);
  while (absl::ConsumeSuffix(&type, "[]") || absl::ConsumeSuffix(&type, "...")) dimensions += '[';
  if (const auto primitive = PrimitiveDescriptor(type)) return dimensions + *primitive;
  if (type.find('.') == type.npos || type.find(' ') != type.npos) {
    return node.Error(absl::StrCat("the parameter \"", type, "\" must be a type alone, written in ",
                                   "full, such as int or java.lang.String"));
  }
  WEFT_ASSIGN_OR_RETURN(const std::string name, InternalName(node, type));
  return absl::StrCat(dimensions, "L", name, ";");
}

absl::Status ReadEntry(const TomlNode& table, std::vector<Wrapper>& wrappers) {
  WEFT_RETURN_IF_ERROR(table.CheckKeys(kKeys));
  Wrapper common{.origin = table.place};
  absl::Span<const TomlNode> methods;
  for (const TomlNode& node : table.children) {
    if (node.key == "class" || node.key == "wrapper") {
      WEFT_ASSIGN_OR_RETURN(const std::string_view name, node.String());
      std::string& target = node.key == "class" ? common.owner : common.substitute;
      WEFT_ASSIGN_OR_RETURN(target, InternalName(node, name));
    } else if (node.key == "methods") {
      WEFT_ASSIGN_OR_RETURN(methods, node.Strings());
    } else if (node.key == "via") {
      WEFT_ASSIGN_OR_RETURN(const auto types, node.Strings());
      for (const TomlNode& type : types) {
        WEFT_ASSIGN_OR_RETURN(common.via.emplace_back(), InternalName(type, type.text));
      }
    } else {
      WEFT_ASSIGN_OR_RETURN(const std::string_view text, node.String());
      const std::string kind = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
      if (!EnumNamed<size_t>(kKinds, kind)) {
        return node.Locate(UnknownWordError("kind", text, kKinds));
      }
      common.kind = EnumNamed<SiteKind>(kSiteKindNames, kind).value_or(common.kind);
    }
  }
  if (common.owner.empty()) return table.Error("needs the key \"class\"");
  if (methods.empty()) return table.Error("needs the key \"methods\", with at least one method");
  for (const TomlNode& method : methods) {
    Wrapper wrapper = common;
    WEFT_RETURN_IF_ERROR(ReadMethod(method, wrapper));
    if (wrapper.name != "<init>" || !wrapper.substitute.empty())
      wrappers.push_back(std::move(wrapper));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> InternalName(const TomlNode& node, std::string_view name) {
  name = absl::StripAsciiWhitespace(name);
  WEFT_RETURN_IF_ERROR(node.Locate(CheckClassGlob(name)));
  if (name.find_first_of("*?") != name.npos) {
    return node.Error(absl::StrCat("\"", name, "\" must name one class, without wildcards"));
  }
  return absl::StrReplaceAll(name, {{".", "/"}});
}

absl::Status ReadMethod(const TomlNode& node, Wrapper& wrapper) {
  const std::string_view text = absl::StripAsciiWhitespace(node.text);
  const size_t open = text.find('(');
  wrapper.name = absl::StripAsciiWhitespace(text.substr(0, open));
  if (wrapper.name.empty() || wrapper.name.find_first_of(" ,.;[/)*?") != std::string::npos ||
      (open != text.npos && text.back() != ')')) {
    return node.Error(absl::StrCat("\"", text, "\" is not a method, such as copyOf or get(int)"));
  }
  if (wrapper.name == "new") wrapper.name = "<init>";
  if (open == text.npos) return absl::OkStatus();
  const std::string_view list = text.substr(open + 1, text.size() - open - 2);
  wrapper.parameters = "(";
  for (const std::string_view type : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    WEFT_ASSIGN_OR_RETURN(const std::string descriptor, Descriptor(node, type));
    wrapper.parameters += descriptor;
  }
  wrapper.parameters += ')';
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Wrapper>> ReadWrapEntries(const TomlNode& tables) {
  WEFT_ASSIGN_OR_RETURN(const auto entries, tables.Tables());
  std::vector<Wrapper> wrappers;
  for (const TomlNode& entry : entries) WEFT_RETURN_IF_ERROR(ReadEntry(entry, wrappers));
  return wrappers;
}

}  // namespace weft
