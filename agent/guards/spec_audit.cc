#include "agent/guards/spec_audit.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agent/guards/class_path.h"
#include "agent/jvm/jvm.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

using classfile::ClassFile;
using guards::Rule;

constexpr int kMostTypos = 3;

}  // namespace

absl::Status SpecAudit::Start(JNIEnv* jni, jclass helper) {
  ClassPath class_path;
  const auto find = [&](std::string_view name) { return class_path.Find(jni, helper, name); };
  std::vector<std::string_view> present;
  for (const Rule& rule : rules_) {
    if (rule.shipped) continue;
    WEFT_ASSIGN_OR_RETURN(const guards::Validation validation, guards::ValidateRule(rule, find));
    const std::lock_guard lock(mutex_);
    Add(rule, validation);
    for (const std::string& type : rule.types) {
      if (std::ranges::count(validation.missing_types, type) == 0) {
        present.push_back(type);
      } else {
        unseen_.emplace(type, &rule);
        if (type.starts_with("java/")) expected_.insert(type);
      }
    }
  }
  const std::lock_guard lock(mutex_);
  for (const std::string_view type : present) Meet(type);
  return absl::OkStatus();
}

void SpecAudit::Add(const Rule& rule, const guards::Validation& validation) {
  caveats_.insert(caveats_.end(), validation.caveats.begin(), validation.caveats.end());
  if (validation.gaps.empty()) return;
  caveats_.insert(caveats_.end(), validation.gaps.begin(), validation.gaps.end());
  misfits_.insert(rule.name);
  missing_events_.insert(validation.missing_events.begin(), validation.missing_events.end());
  unsound_ = guards::UnsoundChecks::Of(rules_, missing_events_);
}

void SpecAudit::Meet(std::string_view name) {
  for (const auto& [type, rule] : unseen_) {
    if (rule->loose_methods && guards::ShowsLibraryOf(type, name)) expected_.insert(type);
  }
}

void SpecAudit::OnLoad(const ClassFile& file) {
  const std::lock_guard lock(mutex_);
  const auto [first, last] = unseen_.equal_range(file.Name());
  for (auto entry = first; entry != last; ++entry) {
    const Rule& rule = *entry->second;
    const absl::StatusOr<guards::Validation> validation = guards::ValidateRule(
        rule, [&](std::string_view name) { return name == file.Name() ? &file : nullptr; });
    if (validation.ok()) {
      Add(rule, *validation);
    } else if (faults_.emplace(validation.status().message()).second) {
      misfits_.insert(rule.name);
      Say(validation.status().message());
    }
  }
  unseen_.erase(first, last);
  Meet(file.Name());
}

std::optional<std::vector<std::string>> SpecAudit::Unapplied() {
  const std::lock_guard lock(mutex_);
  std::set<std::string> names = misfits_;
  for (const auto& [type, rule] : unseen_) {
    if (rule->loose_methods && expected_.contains(type)) names.insert(rule->name);
  }
  if (names.empty()) return std::nullopt;
  return std::vector(names.begin(), names.end());
}

bool SpecAudit::IsUnsound(const guards::Check& check) {
  const std::lock_guard lock(mutex_);
  return unsound_.checks.contains(&check);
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
  notes.insert(notes.end(), unsound_.notes.begin(), unsound_.notes.end());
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
    notes.insert(notes.end(), rule.omissions.begin(), rule.omissions.end());
  }
  for (const Rule& rule : rules_) {
    if (rule.only == Rule::Only::kRuntime) static_only.erase(rule.name);
  }
  if (!static_only.empty()) {
    notes.push_back(absl::StrCat(
        "A run applies these rules only in part, or not at all, and weft check in full: ",
        absl::StrJoin(static_only, ", "), "."));
  }
}

}  // namespace weft::agent
