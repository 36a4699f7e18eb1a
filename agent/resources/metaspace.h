#ifndef WEFT_AGENT_RESOURCES_METASPACE_H_
#define WEFT_AGENT_RESOURCES_METASPACE_H_

#include <jni.h>

#include <atomic>
#include <cstdint>

#include "agent/jvm/hotspot.h"

namespace weft::agent {

// How much metaspace is in use. The counters that `jstat` reads cost nothing, but only a collection
// updates them. Once they are out of date it asks the management beans, whose classes it then
// loads.
class Metaspace {
 public:
  // All is 0 if the JVM does not say.
  struct Use {
    int64_t used = 0;
    int64_t committed = 0;
    int64_t at_ms = 0;
  };

  explicit Metaspace(const HotSpot& hotspot);

  static inline std::atomic<int64_t> classes_loaded = 0;

  // Call it often.
  void Poll(int64_t uptime_ms);
  // Without `jni`, it runs no Java code.
  Use Read(JNIEnv* jni, int64_t uptime_ms);

 private:
  const char* const used_;
  const char* const committed_;
  int64_t counter_seen_ = 0;
  Use latest_;
  int64_t classes_then_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_METASPACE_H_
