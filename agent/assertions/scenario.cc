#include "agent/assertions/scenario.h"

#include <algorithm>

namespace weft::agent {

Scenario::Scenario(JNIEnv* jni, jobject runnable)
    : jni_(jni),
      runnable_(jni->NewGlobalRef(runnable)),
      run_(jni->GetMethodID(jni->FindClass("java/lang/Runnable"), "run", "()V")) {}

Scenario::~Scenario() {
  jni_->DeleteGlobalRef(runnable_);
  if (thrown_ != nullptr) jni_->Throw(thrown_);
}

void Scenario::Run(int64_t least, int64_t most, std::chrono::nanoseconds patience,
                   const std::function<bool()>& has_room) {
  const auto started = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return std::chrono::steady_clock::now() - started; };
  // One long run may be the machine's fault, or a class's that loaded.
  std::chrono::nanoseconds longest{};
  for (int64_t done = 0; done < most && thrown_ == nullptr; ++done, ++runs_) {
    const std::chrono::nanoseconds before = elapsed();
    if (done >= least && (before - longest > patience || (has_room && !has_room()))) break;
    jni_->CallVoidMethod(runnable_, run_);
    thrown_ = jni_->ExceptionOccurred();
    jni_->ExceptionClear();
    longest = std::max(longest, elapsed() - before);
  }
  time_ += elapsed();
}

}  // namespace weft::agent
