#include "agent/guards/spec_audit.h"

#include <algorithm>
#include <forward_list>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agent/jvm.h"
#include "classfile/descriptor.h"
#include "classfile/status_macros.h"
#include "specs/guards/validate.h"
#include "specs/messages.h"

namespace weft::agent {
namespace {

using classfile::ClassFile;
using guards::Rule;

constexpr int kMostTypos = 3;

// Reads class files through the system class loader, without loading their classes.
class ClassPath {
 public:
  ClassPath(JNIEnv* jni, jclass helper)
      : jni_(jni),
        helper_(helper),
        read_(jni->GetStaticMethodID(helper, "resource", "(Ljava/lang/String;)[B")) {}

  const ClassFile* Find(std::string_view name) {
    const auto [entry, is_new] = files_.try_emplace(std::string(name));
    if (is_new) {
      absl::StatusOr<ClassFile> file = ClassFile::Parse(bytes_.emplace_front(Read(name)));
      if (file.ok()) entry->second = *std::move(file);
    }
    return entry->second ? &*entry->second : nullptr;
  }

 private:
  std::string Read(std::string_view name) {
    const LocalFrame frame(jni_);
    jstring path =
        jni_->NewStringUTF(absl::StrCat(classfile::ToModifiedUtf8(name), ".class").c_str());
    if (Threw(jni_)) return {};
    auto* const array = static_cast<jbyteArray>(jni_->CallStaticObjectMethod(helper_, read_, path));
    if (Threw(jni_) || array == nullptr) return {};
    std::string bytes(jni_->GetArrayLength(array), '\0');
    jni_->GetByteArrayRegion(array, 0, static_cast<jsize>(bytes.size()),
                             reinterpret_cast<jbyte*>(bytes.data()));
    return bytes;
  }

  JNIEnv* const jni_;
  const jclass helper_;
  jmethodID read_;
  std::forward_list<std::string> bytes_;
  std::map<std::string, std::optional<ClassFile>> files_;
};

}  // namespace

absl::Status SpecAudit::Start(JNIEnv* jni, jclass helper) {
  ClassPath class_path(jni, helper);
  const auto find = [&](std::string_view name) { return class_path.Find(name); };
  for (const Rule& rule : rules_) {
    if (rule.shipped) continue;
    WEFT_RETURN_IF_ERROR(guards::ValidateRule(rule, find).status());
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
