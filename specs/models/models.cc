#include "specs/models/models.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "specs/glob.h"
#include "specs/models/jdk_types.h"
#include "specs/models/model_entry.h"
#include "specs/models/model_index.h"

namespace weft {
namespace {

constexpr std::pair<std::string_view, std::string_view> kModelFiles[] = {
#include "specs/models/texts.inc"
};

struct Kind {
  absl::flat_hash_set<std::string> types;
  std::vector<std::string> globs;
};

// The ends mostly differ, and comparing them is much quicker.
bool Covers(std::string_view glob, std::string_view type) {
  const auto agree = [](char a, char b) { return a == '*' || a == b; };
  return !type.empty() && agree(glob.front(), type.front()) && agree(glob.back(), type.back()) &&
         type.starts_with(glob.substr(0, glob.find('*'))) && GlobMatches(glob, type);
}

struct Tables {
  std::vector<ModelEntry> models;
  std::vector<ModelEntry> guesses;
  std::array<Kind, kClassKindNames.size()> kinds;
};

absl::Status ReadKind(const TomlNode& table, Kind& kind) {
  WEFT_RETURN_IF_ERROR(table.CheckKeys({"is", "extends"}));
  for (const TomlNode& list : table.children) {
    WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> names, ReadClassGlobs(list));
    for (const std::string& name : names) {
      if (absl::StrContains(name, '*')) kind.globs.push_back(name);
      kind.types.insert(name);
    }
    if (list.key != "extends") continue;
    for (const auto& [name, type] : JdkTypeTable()) {
      if (std::ranges::find_first_of(type.ancestors, names) != type.ancestors.end())
        kind.types.emplace(name);
    }
  }
  return absl::OkStatus();
}

absl::Status ReadTables(Tables& tables) {
  std::vector<std::string_view> keys = {"model", "guess"};
  keys.insert(keys.end(), kClassKindNames.begin(), kClassKindNames.end());
  for (const auto& [file, text] : kModelFiles) {
    WEFT_ASSIGN_OR_RETURN(const TomlNode root, ParseToml(text, file));
    WEFT_RETURN_IF_ERROR(root.CheckKeys(keys));
    for (const TomlNode& node : root.children) {
      const size_t kind = std::ranges::find(kClassKindNames, node.key) - kClassKindNames.begin();
      if (kind < kClassKindNames.size()) {
        WEFT_RETURN_IF_ERROR(ReadKind(node, tables.kinds[kind]));
        continue;
      }
      WEFT_ASSIGN_OR_RETURN(std::vector<ModelEntry> entries, ReadModelEntries(node));
      std::ranges::move(entries,
                        std::back_inserter(node.key == "model" ? tables.models : tables.guesses));
    }
  }
  return absl::OkStatus();
}

struct Shipped {
  static const Shipped& Get() {
    static const Shipped* const shipped = [] {
      Tables tables;
      const absl::Status status = ReadTables(tables);
      return new Shipped{status, ModelIndex(std::move(tables.models)),
                         ModelIndex(std::move(tables.guesses), true), std::move(tables.kinds)};
    }();
    return *shipped;
  }

  absl::Status status;
  ModelIndex models;
  ModelIndex guesses;
  std::array<Kind, kClassKindNames.size()> kinds;
};

}  // namespace

Models::Models(std::vector<ModelEntry> from_specs) {
  if (from_specs.empty()) return;
  for (ModelEntry& entry : from_specs) entry.model.from_spec = true;
  from_specs_ = std::make_shared<const ModelIndex>(std::move(from_specs));
}

Model Models::Of(const classfile::MemberRef& callee) const {
  return Of(callee, JdkAncestors(callee.owner));
}

Model Models::Of(const classfile::MemberRef& callee,
                 std::span<const std::string_view> ancestors) const {
  Model model;
  if (from_specs_ != nullptr) from_specs_->Describe(callee, ancestors, model);
  if (!model.known()) Shipped::Get().models.Describe(callee, ancestors, model);
  return model;
}

std::vector<const ModelEntry*> Models::Entries() const {
  std::vector<const ModelEntry*> entries;
  for (const ModelIndex* index : {&Shipped::Get().models, from_specs_.get()}) {
    if (index == nullptr) continue;
    for (const ModelEntry& entry : index->entries()) entries.push_back(&entry);
  }
  return entries;
}

Model GuessOf(const classfile::MemberRef& callee) {
  Model model;
  Shipped::Get().guesses.Describe(callee, {}, model);
  return model;
}

size_t OperandAtSlot(std::string_view descriptor, bool has_receiver, size_t slot) {
  size_t start = has_receiver ? 1 : 0;
  size_t operand = kReceiver;
  if (slot < start) return operand;
  for (const std::string_view type : classfile::ParameterTypes(descriptor)) {
    if (start > slot) break;
    start += classfile::SlotsOf(type);
    ++operand;
  }
  return operand;
}

bool IsOfKind(ClassKind kind, std::string_view type) {
  const Kind& known = Shipped::Get().kinds[static_cast<size_t>(kind)];
  return known.types.contains(type) ||
         std::ranges::any_of(known.globs, [&](auto& glob) { return Covers(glob, type); });
}

bool NamesKind(ClassKind kind, std::string_view java_name) {
  return IsOfKind(kind, absl::StrReplaceAll(java_name, {{".", "/"}}));
}

std::span<const std::pair<std::string_view, std::string_view>> ShippedModelFiles() {
  return kModelFiles;
}

absl::Status ShippedModelsStatus() { return Shipped::Get().status; }

}  // namespace weft
