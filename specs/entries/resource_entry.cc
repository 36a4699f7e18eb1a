#include "specs/entries/resource_entry.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/glob.h"
#include "specs/site_kind.h"
#include "specs/wrappers/wrap_entry.h"

namespace weft {
namespace {

constexpr unsigned char kShippedResources[] = {
#include "specs/entries/resources_toml.inc"
};

// The first four are in the order of `ResourceMethod::Role`.
constexpr std::array<std::string_view, 16> kResourceKeys = {
    "acquire", "release", "owns",  "makes",     "class", "resource", "kind",  "handle",
    "key",     "bytes",   "types", "collected", "sizes", "capped",   "stock", "except"};
constexpr size_t kRoles = 4;

absl::Status ReadOperand(const TomlNode& node, Operand& operand) {
  constexpr int kMostArguments = 255;
  WEFT_ASSIGN_OR_RETURN(std::string_view text, node.String());
  text = absl::StripAsciiWhitespace(text);
  const std::string word = absl::AsciiStrToLower(text);
  int number = 0;
  if (word == "result" || (word == "this" && node.key == "handle")) {
    operand.kind = word == "this" ? Operand::kThis : Operand::kResult;
  } else if (word.starts_with("argument") && absl::SimpleAtoi(word.substr(8), &number) &&
             number >= 1 && number <= kMostArguments) {
    operand = {Operand::kArgument, number - 1};
  } else if (word.starts_with("this.") && word.size() > 5 && node.key != "handle") {
    operand = {.kind = Operand::kField, .field = std::string(text.substr(5))};
  } else {
    return node.Error(absl::StrCat("expected ", node.key == "handle" ? "this" : "this.FIELD",
                                   ", result, or an argument's number, as in \"argument 1\""));
  }
  return absl::OkStatus();
}

absl::Status ReadResourceName(const TomlNode& node, Resource& resource) {
  WEFT_ASSIGN_OR_RETURN(const std::string_view text, node.String());
  const std::optional<Resource> named =
      EnumNamed<Resource>(kResourceNames, absl::AsciiStrToLower(absl::StripAsciiWhitespace(text)));
  if (!named || *named == Resource::kHeap) {
    return node.Locate(UnknownWordError(
        "resource", text, absl::MakeConstSpan(kResourceNames.data(), kResourceNames.size() - 1)));
  }
  resource = *named;
  return absl::OkStatus();
}

// `open(int)`, of the table's class, or `a.B#open(int)`.
absl::Status AddMethod(TomlNode node, ResourceMethod::Role role, std::string owner,
                       ResourceEntry& entry) {
  if (const size_t mark = node.text.find('#'); mark != std::string::npos) {
    WEFT_ASSIGN_OR_RETURN(owner, InternalName(node, node.text.substr(0, mark)));
    node.text.erase(0, mark + 1);
  }
  if (owner.empty())
    return node.Error("needs its class: write a.B#open, or give the table the key \"class\"");
  Wrapper method;
  WEFT_RETURN_IF_ERROR(ReadMethod(node, method));
  entry.methods.push_back({role, std::move(owner), method.name, method.parameters});
  return absl::OkStatus();
}

absl::Status ReadListItem(const TomlNode& item, const std::string& owner, ResourceEntry& entry) {
  const std::string text(absl::StripAsciiWhitespace(item.text));
  if (const size_t role = *EnumNamed<size_t>(kResourceKeys, item.key); role < kRoles)
    return AddMethod(item, static_cast<ResourceMethod::Role>(role), owner, entry);
  if (item.key == "sizes") {
    entry.sizes.push_back(text);
  } else if (item.key == "stock" || item.key == "except") {
    WEFT_ASSIGN_OR_RETURN(SitePattern pattern, item.Locate(ParseSitePattern(text)));
    (item.key == "stock" ? entry.stock : entry.except).push_back(std::move(pattern));
  } else {
    WEFT_RETURN_IF_ERROR(item.Locate(CheckClassGlob(text)));
    (item.key == "types" ? entry.types : entry.collected).push_back(text);
  }
  return absl::OkStatus();
}

absl::Status ReadResourceKey(const TomlNode& node, const std::string& owner, ResourceEntry& entry) {
  if (node.key == "resource") return ReadResourceName(node, entry.resource);
  if (node.key == "handle") return ReadOperand(node, entry.handle);
  if (node.key == "key") return ReadOperand(node, entry.key);
  if (node.key == "bytes") return ReadOperand(node, entry.bytes);
  if (node.key == "kind") {
    WEFT_ASSIGN_OR_RETURN(const std::string_view text, node.String());
    entry.kind = absl::StripAsciiWhitespace(text);
  } else if (node.key == "capped") {
    WEFT_ASSIGN_OR_RETURN(entry.capped, node.Bool());
  } else if (node.key == "collected" && node.type == TomlNode::Type::kBool) {
    if (node.boolean) entry.collected = {"**"};
  } else if (node.key != "class") {
    WEFT_ASSIGN_OR_RETURN(const auto items, node.Strings());
    for (const TomlNode& item : items) WEFT_RETURN_IF_ERROR(ReadListItem(item, owner, entry));
  }
  return absl::OkStatus();
}

absl::Status CheckResource(const TomlNode& table, const ResourceEntry& entry) {
  const bool acquires = entry.Has(ResourceMethod::kAcquires);
  if (entry.resource == Resource::kHeap) return table.Error("needs the key \"resource\"");
  if (entry.kind.empty())
    return table.Error("needs the key \"kind\": what one is called, such as \"connection\"");
  if (acquires == entry.Has(ResourceMethod::kOwns))
    return table.Error("needs either \"acquire\" or \"owns\", with at least one method");
  if (acquires && !entry.Has(ResourceMethod::kReleases) && entry.collected.empty())
    return table.Error("needs \"release\", or \"collected = true\" if the collector does that");
  if (entry.Has(acquires ? ResourceMethod::kMakes : ResourceMethod::kReleases))
    return table.Error("\"release\" goes with \"acquire\", and \"makes\" with \"owns\"");
  if ((acquires && IsInBytes(entry.resource)) != (entry.bytes.kind != Operand::kUnstated)) {
    return table.Error(
        "\"bytes\" is needed to acquire direct or native memory, and goes with nothing else");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<ResourceEntry>> ReadResourceEntries(const TomlNode& tables) {
  WEFT_ASSIGN_OR_RETURN(const auto all, tables.Tables());
  std::vector<ResourceEntry> entries;
  for (const TomlNode& table : all) {
    WEFT_RETURN_IF_ERROR(table.CheckKeys(kResourceKeys));
    std::string owner;
    if (const TomlNode* node = table.Find("class")) {
      WEFT_ASSIGN_OR_RETURN(const std::string_view name, node->String());
      WEFT_ASSIGN_OR_RETURN(owner, InternalName(*node, name));
    }
    ResourceEntry& entry = entries.emplace_back(ResourceEntry{.origin = table.place});
    for (const TomlNode& node : table.children)
      WEFT_RETURN_IF_ERROR(ReadResourceKey(node, owner, entry));
    WEFT_RETURN_IF_ERROR(CheckResource(table, entry));
  }
  return entries;
}

absl::StatusOr<std::vector<ResourceEntry>> ShippedResources() {
  const std::string_view text(reinterpret_cast<const char*>(kShippedResources),
                              sizeof kShippedResources);
  WEFT_ASSIGN_OR_RETURN(const TomlNode root, ParseToml(text, "resources.toml"));
  WEFT_ASSIGN_OR_RETURN(std::vector<ResourceEntry> entries,
                        ReadResourceEntries(root.children.front()));
  for (ResourceEntry& entry : entries) entry.shipped = true;
  return entries;
}

}  // namespace weft
