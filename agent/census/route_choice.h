#ifndef WEFT_AGENT_CENSUS_ROUTE_CHOICE_H_
#define WEFT_AGENT_CENSUS_ROUTE_CHOICE_H_

#include <jvmti.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include "agent/census/routes/route.h"
#include "agent/jvm/hotspot.h"

namespace weft::agent {

// Counts the heap by the route that stops the program least: directly in the pause while that is
// brief, then in a forked child if there is room for one, and by tags only if it must.
class RouteChoice {
 public:
  struct Outcome {
    Attempt attempt;         // The last.
    std::string_view route;  // `direct`, `fork` or `tags`.
    // Over all attempts.
    int64_t pause_nanos = 0;
    int64_t longest_pause_nanos = 0;
  };

  RouteChoice(jvmtiEnv* jvmti, const HotSpot& hotspot, int alignment)
      : jvmti_(jvmti), hotspot_(hotspot), alignment_(alignment) {}

  // With `brief`, it gives up rather than stop the program for long. `used_bytes` is of now, and
  // `level_bytes` is the least that is known to hold all live objects, or did lately.
  Outcome Count(JNIEnv* jni, Errand errand, bool brief, int64_t used_bytes, int64_t level_bytes);

 private:
  bool MayFork(bool brief) const;
  int RootsToAwait(int64_t used_bytes) const;

  jvmtiEnv* const jvmti_;
  const HotSpot& hotspot_;
  const int alignment_;
  bool looked_for_layout_ = false;
  std::optional<HeapLayout> layout_;
  int jvm_roots_ = 0;
  bool large_ = false;  // The last walk was too long for a pause, or the first may be.
  bool fork_failed_ = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_ROUTE_CHOICE_H_
