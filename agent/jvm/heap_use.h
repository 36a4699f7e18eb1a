#ifndef WEFT_AGENT_JVM_HEAP_USE_H_
#define WEFT_AGENT_JVM_HEAP_USE_H_

#include <jni.h>

#include <algorithm>
#include <cstdint>

namespace weft::agent {

// Asks `Runtime` about the Java heap. Once made, it needs no room there.
class HeapUse {
 public:
  explicit HeapUse(JNIEnv* jni);

  // Each is 0 if the JVM does not answer.
  int64_t UsedBytes(JNIEnv* jni) const {
    // The heap may be resized between the two questions.
    return std::max<int64_t>(Ask(jni, total_) - Ask(jni, free_), 0);
  }
  int64_t MostBytes(JNIEnv* jni) const { return Ask(jni, most_); }

 private:
  int64_t Ask(JNIEnv* jni, jmethodID method) const;

  jobject runtime_ = nullptr;
  jmethodID total_ = nullptr;
  jmethodID free_ = nullptr;
  jmethodID most_ = nullptr;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_HEAP_USE_H_
