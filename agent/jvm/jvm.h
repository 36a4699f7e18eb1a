#ifndef WEFT_AGENT_JVM_JVM_H_
#define WEFT_AGENT_JVM_JVM_H_

#include <jni.h>
#include <jvmti.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Owning types and small queries over JNI and JVMTI.
namespace weft::agent {

// Memory that a JVMTI function allocated.
template <typename T>
class JvmtiBuffer {
 public:
  explicit JvmtiBuffer(jvmtiEnv* jvmti) : jvmti_(jvmti) {}
  JvmtiBuffer(const JvmtiBuffer&) = delete;
  JvmtiBuffer& operator=(const JvmtiBuffer&) = delete;
  ~JvmtiBuffer() {
    if (data_ != nullptr) jvmti_->Deallocate(reinterpret_cast<unsigned char*>(data_));
  }

  T** Out() { return &data_; }
  jint* OutCount() { return &count_; }
  std::span<T> Items() const { return {data_, static_cast<size_t>(count_)}; }
  std::string_view Text() const { return data_ == nullptr ? "" : data_; }

 private:
  jvmtiEnv* jvmti_;
  T* data_ = nullptr;
  jint count_ = 0;
};

// Frees the local references made while it lives.
class LocalFrame {
 public:
  explicit LocalFrame(JNIEnv* jni, jint capacity = 32)
      : jni_(jni), pushed_(jni->PushLocalFrame(capacity) == JNI_OK) {}
  LocalFrame(const LocalFrame&) = delete;
  LocalFrame& operator=(const LocalFrame&) = delete;
  ~LocalFrame() {
    if (pushed_) jni_->PopLocalFrame(nullptr);
  }

 private:
  JNIEnv* jni_;
  bool pushed_;
};

// The first JNI call of an event that native code can cause. Older JDKs' -Xcheck:jni counts that
// code's local references as the event's, and prints a warning if it has planned for fewer.
inline void PlanForCallersReferences(JNIEnv* jni) { jni->EnsureLocalCapacity(64); }

// Clears the exception that Weft's last JNI call raised, and says whether there was one.
bool Threw(JNIEnv* jni);

// Null for an object that cannot be weakly held, as a value object cannot, or without memory.
inline jweak NewWeak(JNIEnv* jni, jobject object) {
  jweak handle = jni->NewWeakGlobalRef(object);
  if (handle == nullptr) [[unlikely]]
    Threw(jni);
  return handle;
}

// In modified UTF-8; empty for null.
std::string TextOf(JNIEnv* jni, jstring text);

// As a class constant: `a/B`, `[I`. The suffix that makes a hidden class's name unique is left out.
std::string NameOf(jvmtiEnv* jvmti, jclass type);

// The platform loader, or JDK 8's extension loader, as a global reference.
jobject FindPlatformLoader(JNIEnv* jni);

// Asks a loader for a class, without initialising it. Null if that fails. The JVM remembers the
// answer, so code that names the class need not load it later.
jclass LoadClass(JNIEnv* jni, jobject loader, std::string_view name);

struct MethodName {
  std::string name;
  std::string descriptor;
};
MethodName NameOf(jvmtiEnv* jvmti, jmethodID method);

std::string SystemProperty(jvmtiEnv* jvmti, const char* name);
// 8, 11, 17 and so on.
int JavaVersion(jvmtiEnv* jvmti);

// Prints `weft: MESSAGE` on the program's standard error.
void Say(std::string_view message);

int64_t NowNanos();
// A few milliseconds behind at most, and several times cheaper.
int64_t CoarseNanos();

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_JVM_H_
