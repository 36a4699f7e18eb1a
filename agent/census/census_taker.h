#ifndef WEFT_AGENT_CENSUS_CENSUS_TAKER_H_
#define WEFT_AGENT_CENSUS_CENSUS_TAKER_H_

#include <jvmti.h>

#include <atomic>
#include <mutex>
#include <string_view>

#include "absl/status/statusor.h"
#include "agent/census/deep_stacks.h"
#include "agent/census/feeds.h"
#include "agent/census/route_choice.h"
#include "agent/census/schedule/growth_watch.h"
#include "agent/census/schedule/schedule.h"
#include "agent/code/code_facts.h"
#include "agent/jvm/host.h"
#include "agent/resources/resource_watch.h"
#include "agent/tracking/tracking.h"
#include "capture/heap_series.h"

namespace weft::agent {

// Takes censuses of this JVM, and keeps their series. The resources are read at the same moments.
class CensusTaker {
 public:
  struct Parts {
    const Host& host;
    const Config& config;
    Tracking& tracking;
    CodeFacts& code;
    DeepStacks& deep_stacks;
    ResourceWatch& resources;
    bool scheduled;  // If not, it counts only for `Inspect`.
  };

  // A census with every node, and the resources of the same moment. It joins no series.
  struct Inspection {
    Snapshot snapshot;
    std::vector<heap::SamplePlace> places;  // Of the objects that were asked for.
    ResourceReading reading;
    std::vector<ResourceLimit> limits;
  };

  CensusTaker(JNIEnv* jni, const Parts& parts);

  // Call it often, and after each collection. Returns whether the series has changed.
  bool Poll(JNIEnv* jni);
  // Before the program's shutdown hooks, which may take it apart. No more are taken after this.
  void TakeLast(JNIEnv* jni);
  // However long it takes. It needs no room in the Java heap.
  void TakeNow(JNIEnv* jni, std::string_view reason);
  // Of resources, it reads those that were acquired since the sample `after`.
  absl::StatusOr<Inspection> Inspect(JNIEnv* jni, std::span<const jweak> objects, uint64_t after,
                                     SourceList& sources);
  // Frees what it follows. No more are taken after this either.
  void Stop(JNIEnv* jni);

  // Whether collections leave over half of the heap in use.
  bool IsHeapFilling() const { return filling_; }
  // What the last collection left in use or, before any, what is in use now.
  int64_t LevelBytes(JNIEnv* jni) const;
  int64_t taken() const { return taken_; }
  HeapSeries Series();

 private:
  Progress Now(bool with_bytes);
  void Take(JNIEnv* jni, std::string_view reason, Schedule::Turn turn);
  void TakeUnlessDeep(JNIEnv* jni, std::string_view reason, Schedule::Turn turn);
  // Notes in `snapshot` how things stood at the pause.
  RouteChoice::Outcome Count(JNIEnv* jni, std::span<const jweak> samples,
                             std::span<const jweak> of_resources, Schedule::Turn turn,
                             Snapshot& snapshot, bool whole = false);
  void ReadResourcesAlone(JNIEnv* jni, std::string_view reason);
  void Keep(Snapshot snapshot, std::vector<ClassCount> classes);

  const Parts parts_;
  const bool wanted_;
  const LoadedClasses classes_;
  std::atomic<bool> filling_ = false;
  std::atomic<int64_t> level_ = 0;
  std::atomic<int64_t> taken_ = 0;
  std::atomic<bool> put_off_ = false;  // The last one that was due.
  std::atomic<bool> stopped_ = false;

  // Held through a census. A thread that a halting JVM has stopped may never give it back.
  std::timed_mutex counting_;
  RouteChoice routes_;
  int64_t collections_seen_ = 0;
  Schedule schedule_;
  GrowthWatch growth_;
  StackFocus focus_;

  std::mutex series_mutex_;  // Never held across a call to the JVM.
  HeapSeries series_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_CENSUS_TAKER_H_
