#include "agent/resources/hooks/native_caller.h"

#include <dlfcn.h>
#include <unwind.h>

#include <tuple>

#include "agent/resources/hooks/imports.h"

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

// The walk ends at the first frame without unwind tables, which a Java frame is. It comes
// before `GetEnv`, which is not safe in a signal handler.
JNIEnv* NativeCaller::Jni() const {
  constexpr int32_t kThreadInNative = 4;  // HotSpot's `JavaThreadState`.
  if (!unwinding_.IsSafe()) return nullptr;
  struct Walk {
    const NativeCaller& caller;
    uint64_t last_frame = 0;
    int frames_left = 256;
  } walk{*this};
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* data) {
        Walk& own = *static_cast<Walk*>(data);
        int interrupted = 0;
        const uint64_t code = _Unwind_GetIPInfo(context, &interrupted);
        const bool in_jvm = code >= own.caller.jvm_start_ && code < own.caller.jvm_end_;
        --own.frames_left;
        own.last_frame = in_jvm || interrupted != 0 || code == 0 || own.frames_left == 0
                             ? 0
                             : _Unwind_GetCFA(context);
        return own.last_frame == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &walk);
  JNIEnv* jni = nullptr;
  if (walk.last_frame == 0 ||
      vm_->GetEnv(reinterpret_cast<void**>(&jni), JNI_VERSION_1_8) != JNI_OK)
    return nullptr;
  const char* const base = reinterpret_cast<const char*>(jni);
  const bool safe = Load<int32_t>(base + state_) == kThreadInNative &&
                    Load<uint64_t>(base + last_java_frame_) == walk.last_frame;
  return safe ? jni : nullptr;
}

}  // namespace weft::agent
