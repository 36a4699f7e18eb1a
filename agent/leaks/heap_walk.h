#ifndef WEFT_AGENT_LEAKS_HEAP_WALK_H_
#define WEFT_AGENT_LEAKS_HEAP_WALK_H_

#include <jvmti.h>

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "agent/leaks/heap_graph.h"

namespace weft::agent {

// The walk's budget. Every thread of the program waits while it runs.
inline constexpr size_t kMostWalkedObjects = 500'000;
inline constexpr size_t kMostWalkedReferences = 4'000'000;
inline constexpr int64_t kLongestWalkMillis = 2000;

struct Walk {
  HeapGraph graph;
  std::vector<Node> targets;  // One for each that was asked for; 0 if it has been freed.
  int64_t pause_ms = 0;
  bool met_huge_array = false;
};

// Walks the heap from its roots. Past half its budget, it follows only a random part of each long
// array, and any element that is one of the `targets`. The JVM reports every element of an array
// that is entered, so one huge array can use up the time.
absl::StatusOr<Walk> WalkHeap(JNIEnv* jni, const std::vector<jweak>& targets, int64_t used_bytes,
                              bool enters_huge_arrays);

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEAKS_HEAP_WALK_H_
