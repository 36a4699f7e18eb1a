#include "agent/census/routes/roots.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "classfile/descriptor.h"

namespace weft::agent {

TaggingEnvironment::TaggingEnvironment(JNIEnv* jni) {
  JavaVM* vm = nullptr;
  jni->GetJavaVM(&vm);
  if (vm->GetEnv(reinterpret_cast<void**>(&jvmti_), JVMTI_VERSION_1_2) != JNI_OK) return;
  jvmtiCapabilities wanted{};
  wanted.can_tag_objects = 1;
  if (jvmti_->AddCapabilities(&wanted) != JVMTI_ERROR_NONE)
    std::exchange(jvmti_, nullptr)->DisposeEnvironment();
}

TaggingEnvironment::~TaggingEnvironment() {
  if (jvmti_ != nullptr) jvmti_->DisposeEnvironment();
}

void Roots::Add(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, heap::Ref object) {
  switch (kind) {
    case JVMTI_HEAP_REFERENCE_THREAD:
      return request_.threads.push_back(object);
    case JVMTI_HEAP_REFERENCE_STACK_LOCAL: {
      const jvmtiHeapReferenceInfoStackLocal& local = info->stack_local;
      return locals_.push_back({object, local.method, local.thread_id, local.depth});
    }
    case JVMTI_HEAP_REFERENCE_JNI_GLOBAL:
      return request_.natives.push_back(object);
    case JVMTI_HEAP_REFERENCE_JNI_LOCAL:
      return;  // The census holds classes by them.
    default:
      return request_.others.push_back(object);
  }
}

heap::WalkRequest Roots::TakeRequest() {
  absl::flat_hash_map<jlong, jint> deepest;
  for (const Local& local : locals_)
    deepest[local.thread] = std::max(deepest[local.thread], local.depth);
  for (Local& local : locals_) local.depth -= deepest[local.thread];
  std::ranges::stable_sort(
      locals_, {}, [](const Local& local) { return std::pair(-local.depth, local.thread); });
  absl::flat_hash_map<jmethodID, uint32_t> numbers;
  for (const Local& local : locals_) {
    const auto [number, added] = numbers.try_emplace(local.method, methods_.size());
    if (added) {
      request_.frames.push_back(std::to_string(methods_.size()));
      methods_.push_back(local.method);
    }
    request_.locals.push_back({local.object, number->second});
  }
  return std::move(request_);
}

void Roots::NameFrames(jvmtiEnv* jvmti, JNIEnv* jni, Census& census) const {
  for (PathStep& step : census.steps) {
    if (step.kind != StepKind::kLocal) continue;
    jmethodID method = methods_[std::stoul(step.name)];
    jclass owner = nullptr;
    if (jvmti->GetMethodDeclaringClass(method, &owner) != JVMTI_ERROR_NONE) {
      step.name = absl::StrCat(kLocalVariableOf, "a method that is gone");
      continue;
    }
    step.name = absl::StrCat(kLocalVariableOf, classfile::JavaName(NameOf(jvmti, owner)), ".",
                             classfile::ToUtf8(NameOf(jvmti, method).name));
    jni->DeleteLocalRef(owner);
  }
}

}  // namespace weft::agent
