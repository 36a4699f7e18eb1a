#ifndef WEFT_AGENT_RESOURCES_HOOKS_METASPACE_H_
#define WEFT_AGENT_RESOURCES_HOOKS_METASPACE_H_

#include <atomic>
#include <cstdint>

#include "agent/jvm/hotspot.h"

namespace weft::agent {

// How much metaspace is in use, from the counters that `jstat` reads. Only a collection updates
// them. The management beans are current, but if their initialisers failed here, they would for the
// program too.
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
  const Use& latest() const { return latest_; }
  // Whether many classes have loaded since.
  bool IsOutdated() const;
  // For any thread, just after a collection.
  Use Counters(int64_t uptime_ms) const;

 private:
  const char* const used_;
  const char* const committed_;
  Use latest_;
  int64_t classes_then_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOOKS_METASPACE_H_
