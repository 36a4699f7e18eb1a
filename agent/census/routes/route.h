#ifndef WEFT_AGENT_CENSUS_ROUTES_ROUTE_H_
#define WEFT_AGENT_CENSUS_ROUTES_ROUTE_H_

#include <jvmti.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "agent/census/routes/heap_layout.h"
#include "agent/census/routes/loaded_classes.h"
#include "heap/bound_table.h"
#include "heap/walk/walk.h"

// The two ways to count a running JVM's heap.
namespace weft::agent {

struct Errand {
  std::span<const LoadedClass> classes;
  jclass class_class = nullptr;
  std::span<const jweak> samples;
  size_t samples_with_paths = 0;  // As in `heap::WalkRequest`.
  const heap::BoundTable& bounds;
  std::function<void()> before_pause;
  std::optional<int64_t> longest_pause_nanos;
  bool whole = false;  // As in `heap::WalkRequest`.
  int jvm_roots = 0;   // How many of its own the JVM is expected to have; 0 to wait for all.
  bool forks = false;  // On the direct route, the pause is only for a fork, and the child walks.
};

struct Attempt {
  enum Ending : uint8_t {
    kCounted,
    kTooLong,
    kMoving,      // A collector was moving objects. Try again soon.
    kUnreadable,  // The heap is not laid out as expected.
    kFailed,      // The JVM refused, or native memory ran out.
  };

  Ending ending = kFailed;
  int64_t pause_nanos = 0;
  heap::WalkResult result;
  int jvm_roots = 0;  // If it waited for all.
};

// Reads the heap where it lies, in one pause or in a child process. It takes a bit for each 16
// bytes.
Attempt CountDirectly(JNIEnv* jni, const HeapLayout& layout, int alignment, const Errand& errand);

// Has JVMTI tag each object and report each reference, and counts that copy after the pause. It
// works on every JVM, and takes ten times as long and about 100 bytes for each object.
Attempt CountByTags(JNIEnv* jni, const Errand& errand);

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_ROUTES_ROUTE_H_
