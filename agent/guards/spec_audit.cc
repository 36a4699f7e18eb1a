#include "agent/guards/spec_audit.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agent/guards/class_path.h"
#include "agent/jvm/jvm.h"
#include "base/messages.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "specs/guards/validate.h"

namespace weft::agent {
namespace {

using classfile::ClassFile;
using guards::Rule;

constexpr int kMostTypos = 3;

}  // namespace

absl::Status SpecAudit::Start(JNIEnv* jni, jclass helper) {
  ClassPath class_path;
  const auto find = [&](std::string_view name) { return class_path.Find(jni, helper, name); };
  for (const Rule& rule : rules_) {
    if (rule.shipped) continue;
    WEFT_ASSIGN_OR_RETURN(const guards::Validation validation, guards::ValidateRule(rule, find));
    caveats_.insert(caveats_.end(), validation.caveats.begin(), validation.caveats.end());
    for (const std::string& type : rule.types) {
      if (find(type) == nullptr) unseen_.emplace(type, &rule);
    }
  }
  return absl::OkStatus();
}

void SpecAudit::OnLoad(const ClassFile& file) {
  const std::lock_guard lock(mutex_);
  const auto [first, last] = unseen_.equal_range(file.Name());
  for (auto entry = first; entry != last; ++entry) {
    const absl::Status status = guards::ValidateRule(*entry->second, [&](std::string_view name) {
                                  return name == file.Name() ? &file : nullptr;
                                }).status();
    if (!status.ok() && faults_.emplace(status.message()).second) Say(status.message());
  }
  unseen_.erase(first, last);
}

void SpecAudit::AddNotes(const std::vector<const KnownClass*>& loaded,
                         std::vector<std::string>& notes) {
  const std::lock_guard lock(mutex_);
  for (const std::string& fault : faults_)
    notes.push_back(absl::StrCat("A guard does not fit its class: ", fault));
  for (const auto& [type, rule] : unseen_) {
    std::string note = absl::StrCat(rule->origin, ": the guard ", rule->name, " met no class ",
                                    classfile::JavaName(type), ".");
    const auto distance = [&type = type](const KnownClass* known) {
      return EditDistance(known->woven.name, type);
    };
    const auto nearest = std::ranges::min_element(loaded, {}, distance);
    if (nearest != loaded.end() && distance(*nearest) <= kMostTypos) {
      absl::StrAppend(&note, " Did you mean ", classfile::JavaName((*nearest)->woven.name), "?");
    }
    notes.push_back(std::move(note));
  }
  notes.insert(notes.end(), caveats_.begin(), caveats_.end());
  std::set<std::string> static_only;
  for (const Rule& rule : rules_) {
    if (rule.shipped) {
      if (rule.only == Rule::Only::kStatic || !rule.caveats.empty()) static_only.insert(rule.name);
      continue;
    }
    if (rule.only == Rule::Only::kStatic) {
      notes.push_back(
          absl::StrCat(rule.origin, ": only weft check applies the guard ", rule.name, "."));
    }
    notes.insert(notes.end(), rule.caveats.begin(), rule.caveats.end());
  }
  for (const Rule& rule : rules_) {
    if (rule.only == Rule::Only::kRuntime) static_only.erase(rule.name);
  }
  if (!static_only.empty()) {
    notes.push_back(absl::StrCat(
        "Only weft check applies all of these rules: ", absl::StrJoin(static_only, ", "), "."));
  }
}

}  // namespace weft::agent
