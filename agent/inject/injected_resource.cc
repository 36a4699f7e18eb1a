#include "agent/inject/injected_resource.h"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <utility>

#include "agent/jvm/jvm.h"
#include "base/status_macros.h"

namespace weft::agent {
namespace {

// In the order of `Resource`.
constexpr std::pair<const char*, const char*> kAcquiringMethods[] = {
    {"newLoader", "()Ljava/lang/Object;"},
    {"newThread", "()Ljava/lang/Object;"},
    {"newDescriptor", "()Ljava/lang/Object;"},
    {"newBuffer", "(I)Ljava/lang/Object;"},
    {"newDeflater", "()Ljava/lang/Object;"}};

// What zlib documents for its default settings.
constexpr int64_t kDocumentedDeflaterBytes = 256 << 10;

// Global references, which outlive each agent.
jclass source_class = nullptr;
jclass overflow_class = nullptr;

absl::Status DefineSourceClasses(JNIEnv* jni, HookClasses& classes) {
  WEFT_ASSIGN_OR_RETURN(jclass loader, classes.Define(jni, "WeftLeakLoader", {}));
  WEFT_ASSIGN_OR_RETURN(jclass thread, classes.Define(jni, "WeftLeakThread", {}));
  WEFT_ASSIGN_OR_RETURN(jclass source, classes.Define(jni, "WeftLeakSource", {}));
  WEFT_RETURN_IF_ERROR(Initialise(jni, {loader, thread, source}));
  overflow_class =
      static_cast<jclass>(jni->NewGlobalRef(jni->FindClass("java/lang/StackOverflowError")));
  source_class = source;
  return absl::OkStatus();
}

// It wraps around, so only a difference means anything.
uint32_t MallocedBytes() {
  const struct mallinfo info = mallinfo();
  return static_cast<uint32_t>(info.uordblks) + static_cast<uint32_t>(info.hblkhd);
}

}  // namespace

absl::StatusOr<InjectedResource> InjectedResource::Prepare(JNIEnv* jni, HookClasses& classes,
                                                           const Injection& injection) {
  const LocalFrame frame(jni);
  if (source_class == nullptr) WEFT_RETURN_IF_ERROR(DefineSourceClasses(jni, classes));
  const auto [name, descriptor] = kAcquiringMethods[static_cast<size_t>(injection.resource)];
  InjectedResource resource;
  resource.acquire_ = jni->GetStaticMethodID(source_class, name, descriptor);
  resource.release_ = jni->GetStaticMethodID(source_class, "release", "(Ljava/lang/Object;)V");
  resource.Release(jni, resource.Acquire(jni).acquired);
  resource.each_bytes_ = injection.resource == Resource::kNative ? resource.MeasureMalloc(jni)
                                                                 : injection.each_bytes.value_or(0);
  return resource;
}

InjectedResource::Attempt InjectedResource::Acquire(JNIEnv* jni) const {
  jobject acquired =
      jni->CallStaticObjectMethod(source_class, acquire_, static_cast<jint>(each_bytes_));
  if (jni->ExceptionCheck() == JNI_FALSE) return {acquired};
  jthrowable failure = jni->ExceptionOccurred();
  jni->ExceptionClear();
  const bool overflowed = jni->IsInstanceOf(failure, overflow_class) == JNI_TRUE;
  jni->DeleteLocalRef(failure);
  return {.exhausted = !overflowed};
}

void InjectedResource::Release(JNIEnv* jni, jobject acquired) const {
  jni->CallStaticVoidMethod(source_class, release_, acquired);
  Threw(jni);
}

// The size depends on the JDK's zlib. Other threads allocate meanwhile, hence the median.
int64_t InjectedResource::MeasureMalloc(JNIEnv* jni) const {
  std::array<int64_t, 15> sizes{};
  for (int64_t& size : sizes) {
    const LocalFrame frame(jni);
    jobject acquired = Acquire(jni).acquired;
    const uint32_t held = MallocedBytes();
    Release(jni, acquired);
    size = static_cast<int32_t>(held - MallocedBytes());
  }
  std::ranges::sort(sizes);
  const int64_t median = sizes[sizes.size() / 2];
  // An allocator that has replaced the C library's may leave its figures at 0.
  return median > 0 ? median : kDocumentedDeflaterBytes;
}

}  // namespace weft::agent
