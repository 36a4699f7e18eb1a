#ifndef WEFT_AGENT_SITES_CALLERS_H_
#define WEFT_AGENT_SITES_CALLERS_H_

#include <jvmti.h>

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agent/jvm/jvm.h"
#include "agent/sites/site_table.h"
#include "classfile/inlined_lines.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft::agent {

// What matters about a method that was seen on a stack.
struct MethodFacts {
  enum Role : uint8_t {
    kOutside,
    kInScope,
    kFactory,            // Outside, and in the wrapper table.
    kConstructor,        // Outside.
    kConstructorHandle,  // The JDK's code between a bridge and its constructor.
    kBridge,
    kHook,
  };

  // For inlined code, the line of the call.
  std::optional<int> LineAt(jlocation location) const;

  Role role = kOutside;

  std::string class_name;
  std::string name;
  std::string descriptor;
  std::vector<jvmtiLineNumberEntry> lines;
  // If it is in scope. JVMTI has source maps only for an agent that asks before the JVM starts.
  const classfile::InlinedLines* inlined = nullptr;
  const WovenMethod* woven = nullptr;  // If it is in scope and runs with probes.
  bool as_woven = false;               // No other agent has moved its code since.
};

struct Frame {
  SitePlace Place() const;

  std::shared_ptr<const MethodFacts> method;
  std::optional<int> line;

  bool operator==(const Frame& other) const {
    return line == other.line && method->name == other.method->name &&
           method->class_name == other.method->class_name;
  }
};

// The nearest frame in scope.
struct Caller {
  std::shared_ptr<const MethodFacts> method;
  jlocation location = 0;
  int frames_above = 0;  // Weft's own among them.
  // What it has called, if anything, and the allocation is further in.
  std::optional<MethodFacts::Role> callee;
};

// Reads the current thread's stack.
class Callers {
 public:
  Callers(jvmtiEnv* jvmti, SiteTable& sites, const WrapperTable& wrappers)
      : jvmti_(jvmti), sites_(sites), wrappers_(wrappers) {}

  // Empty if no frame is in scope, or if Weft is allocating for itself. `from_probe` says that the
  // stack may end in a hook that did not make the object.
  std::optional<Caller> Find(JNIEnv* jni, bool from_probe);

  // Up to `most` frames from the nearest in scope outwards, as a stack trace would show them.
  std::vector<Frame> Trace(JNIEnv* jni, size_t most);
  // All frames from the allocating method outwards. Past `most`, one without a class ends them.
  std::vector<Frame> WholeTrace(JNIEnv* jni, size_t most);
  // Those of the current thread's frames that a stack trace would show.
  std::vector<Frame> Name(JNIEnv* jni, std::span<const jvmtiFrameInfo> frames);
  void Forget() {
    const std::lock_guard lock(mutex_);
    decltype(cache_)().swap(cache_);
  }

  // Another agent is about to change a class's code, and so its methods' offsets and lines.
  void OnRedefinition() { unsettled_ticks_ = kTicksToRedefine; }
  // Forgets what such a change may have outdated. Call it every so often.
  void Tick();

  // The number of frames below the caller's.
  int DepthOf(const Caller& caller) const;

 private:
  static constexpr int kTicksToRedefine = 20;
  std::shared_ptr<const MethodFacts> FactsOf(JNIEnv* jni, jmethodID method);
  std::shared_ptr<const MethodFacts> Examine(JNIEnv* jni, jmethodID method) const;
  MethodFacts::Role RoleOutside(const std::string& class_name, const MethodName& method) const;

  jvmtiEnv* const jvmti_;
  SiteTable& sites_;
  const WrapperTable& wrappers_;
  std::atomic<int> unsettled_ticks_ = 0;
  std::mutex mutex_;
  absl::flat_hash_map<jmethodID, std::shared_ptr<const MethodFacts>> cache_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SITES_CALLERS_H_
