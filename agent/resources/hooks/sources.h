#ifndef WEFT_AGENT_RESOURCES_HOOKS_SOURCES_H_
#define WEFT_AGENT_RESOURCES_HOOKS_SOURCES_H_

#include <jvmti.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agent/sites/callers.h"
#include "capture/resource_series.h"
#include "specs/config/resources.h"

namespace weft::agent {

// A `ResourceSource` whose frames are not yet spelled out.
struct KnownSource {
  // With no more than `depth` frames. The first is equal for sources that read the same.
  uint64_t Identity(size_t depth) const;
  ResourceSource Spelled(size_t depth) const;

  ResourceSource head;
  std::vector<Frame> frames;
  int owning_entry = -1;  // Its method is on the stack, and will name the owner as it returns.
  bool excepted = false;
};

// Reads the current thread's stack, and says what the `[[resource]]` tables make of it.
class Sources {
 public:
  static constexpr size_t kFrames = 96;

  Sources(jvmtiEnv* jvmti, Callers& callers, std::span<const ResourceEntry> entries)
      : jvmti_(jvmti), callers_(callers), entries_(entries) {}

  // Without `jni`, it has no frames. `kind` holds unless a table has a better one.
  std::shared_ptr<const KnownSource> Current(JNIEnv* jni, int channel, std::string_view kind);

 private:
  KnownSource Describe(int channel, std::string_view kind, std::vector<Frame> frames) const;
  void Apply(int id, int channel, const Frame& frame, const std::string& class_name,
             KnownSource& source) const;

  jvmtiEnv* const jvmti_;
  Callers& callers_;
  const std::span<const ResourceEntry> entries_;
  std::mutex mutex_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<const KnownSource>> by_stack_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOOKS_SOURCES_H_
