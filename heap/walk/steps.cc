#include "heap/walk/steps.h"

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"
#include "heap/class_names.h"

namespace weft::heap {

PathStep Step::Spelled() const {
  if (owner.empty()) return {std::string(name), kind};
  return {absl::StrCat(SpelledClass(owner), ".", classfile::ToUtf8(name)), kind};
}

Steps::Steps()
    : steps_{{StepKind::kJvm},
             {StepKind::kElement},
             {StepKind::kThread, "", kRunningThread},
             {StepKind::kNative, "", "a JNI global reference"},
             {StepKind::kJvm, "", "the JVM"},
             {StepKind::kSoft, "", "a soft reference"},
             {StepKind::kImplied, "", "its class"},
             {StepKind::kImplied, "", kConstants},
             {StepKind::kNative, "", "the JDK's list of cleaners"}} {}

StepId Steps::Add(const Step& step) {
  const auto [entry, added] = ids_.try_emplace({step.kind, step.owner, step.name}, steps_.size());
  if (added) steps_.push_back(step);
  return entry->second;
}

}  // namespace weft::heap
