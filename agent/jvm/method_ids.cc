#include "agent/jvm/method_ids.h"

#include <atomic>
#include <chrono>
#include <mutex>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

// A debugger may have suspended the thread whose turn it is.
constexpr std::chrono::seconds kLongestWait(1);

std::atomic<bool> takes_turns = false;
std::timed_mutex turn;

std::unique_lock<std::timed_mutex> TakeTurn() {
  if (!takes_turns) return {};
  return {turn, kLongestWait};
}

}  // namespace

void ExpectReplacedMethods() { takes_turns = true; }

std::span<jvmtiFrameInfo> ReadFrames(jvmtiEnv* jvmti, jint depth, std::span<jvmtiFrameInfo> room) {
  const std::unique_lock lock = TakeTurn();
  jint count = 0;
  const jvmtiError error =
      jvmti->GetStackTrace(nullptr, depth, static_cast<jint>(room.size()), room.data(), &count);
  return room.first(error == JVMTI_ERROR_NONE ? count : 0);
}

std::vector<jmethodID> MethodsOf(jvmtiEnv* jvmti, jclass type) {
  const std::unique_lock lock = TakeTurn();
  JvmtiBuffer<jmethodID> methods(jvmti);
  jvmti->GetClassMethods(type, methods.OutCount(), methods.Out());
  return {methods.Items().begin(), methods.Items().end()};
}

}  // namespace weft::agent
