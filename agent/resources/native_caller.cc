#include "agent/resources/native_caller.h"

#include <dlfcn.h>
#include <unwind.h>

#include <tuple>

#include "agent/resources/imports.h"

namespace weft::agent {

std::optional<NativeCaller> NativeCaller::Find(const HotSpot& hotspot, jvmtiEnv* jvmti,
                                               JNIEnv* jni) {
  const auto thread = hotspot.ThreadFromJni(jvmti, jni);
  const auto state = hotspot.Offset("JavaThread", "_thread_state");
  const auto anchor = hotspot.Offset("JavaThread", "_anchor");
  const auto frame = hotspot.Offset("JavaFrameAnchor", "_last_Java_sp");
  Dl_info file{};
  if (!thread || !state || !anchor || !frame || dladdr(hotspot.SomeAddress(), &file) == 0)
    return std::nullopt;
  const Library jvm(file.dli_fname);
  if (!jvm.Contains(hotspot.SomeAddress())) return std::nullopt;
  NativeCaller caller;
  jni->GetJavaVM(&caller.vm_);
  caller.state_ = *thread + static_cast<int64_t>(*state);
  caller.last_java_frame_ = *thread + static_cast<int64_t>(*anchor + *frame);
  std::tie(caller.jvm_start_, caller.jvm_end_) = jvm.Extent();
  return caller;
}

// A library without unwind tables ends the walk early, and so gets no stack.
bool NativeCaller::ReachesJavaWithoutJvm(uint64_t java_frame) const {
  struct Walk {
    const NativeCaller& caller;
    uint64_t java_frame = 0;
    bool reached = false;
  } walk{*this, java_frame};
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* data) {
        Walk& own = *static_cast<Walk*>(data);
        const uint64_t code = _Unwind_GetIP(context);
        if (code >= own.caller.jvm_start_ && code < own.caller.jvm_end_) return _URC_END_OF_STACK;
        own.reached = _Unwind_GetCFA(context) == own.java_frame;
        return own.reached ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &walk);
  return walk.reached;
}

JNIEnv* NativeCaller::Jni() const {
  constexpr int32_t kThreadInNative = 4;  // HotSpot's `JavaThreadState`.
  JNIEnv* jni = nullptr;
  if (vm_->GetEnv(reinterpret_cast<void**>(&jni), JNI_VERSION_1_8) != JNI_OK) return nullptr;
  const char* const base = reinterpret_cast<const char*>(jni);
  const auto java_frame = Load<uint64_t>(base + last_java_frame_);
  const bool safe = Load<int32_t>(base + state_) == kThreadInNative && java_frame != 0 &&
                    ReachesJavaWithoutJvm(java_frame);
  return safe ? jni : nullptr;
}

}  // namespace weft::agent
