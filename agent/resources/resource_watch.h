#ifndef WEFT_AGENT_RESOURCES_RESOURCE_WATCH_H_
#define WEFT_AGENT_RESOURCES_RESOURCE_WATCH_H_

#include <jvmti.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "agent/resources/footprint.h"
#include "agent/resources/holdings.h"
#include "agent/resources/hooks/metaspace.h"
#include "agent/resources/hooks/sampler.h"
#include "heap/walk/walk.h"
#include "specs/config/config.h"

namespace weft::agent {

// Takes readings of all that is not on the heap, and keeps their series.
class ResourceWatch {
 public:
  // The samples of one moment. A census may look for their handles and owners.
  struct Look {
    std::vector<Acquisition> samples;
    std::vector<jweak> handles;
    std::optional<int64_t> descriptors;  // All that are open.
  };

  ResourceWatch(jvmtiEnv* jvmti, JNIEnv* jni, const Config& config, const HotSpot& hotspot,
                Callers& callers, int64_t most_heap_bytes);

  bool wanted() const { return wanted_; }
  void Start();
  // For the rest of its life. With `jni`, it also frees what it follows.
  void Stop(JNIEnv* jni);
  void NoteRelease(int entry, bool hooked) { sampler_.NoteRelease(entry, hooked); }

  // The rest is for one thread at a time. Call this one often.
  void Poll(JNIEnv* jni, int64_t uptime_ms);
  // Whether it is too long since the last census for a reading to wait for the next.
  bool IsOverdue(const Progress& now) const;
  // Whether what may be garbage has risen so that it is worth a long census to know.
  bool WantsCensus() const;
  bool IsRising() { return sampler_.acquisitions().IsAnyRising(); }

  // At the samples whose ids are greater than `after`.
  Look Begin(JNIEnv* jni, uint64_t after = 0);
  // With a census, there is a place for each of the handles.
  void Finish(JNIEnv* jni, const Look& look, std::string_view reason, const Progress& at,
              const Census* census = nullptr, std::span<const heap::SamplePlace> places = {});
  // The parts of that, for a series other than its own.
  ResourceReading Read(JNIEnv* jni, const Look& look, const Census* census,
                       std::span<const heap::SamplePlace> places, SourceList& sources);
  std::vector<ResourceLimit> Limits(JNIEnv* jni, const Look& look);

  // These are for any thread.
  void TakeAll(bool wanted) { sampler_.acquisitions().TakeAll(wanted); }
  // Keeps a collection from closing the descriptors that were opened since the sample `after`, or
  // are before `Unpin`. Whether one that was dropped still counts would otherwise be chance.
  void PinDescriptors(JNIEnv* jni, uint64_t after);
  void Unpin(JNIEnv* jni) { sampler_.watchlist().Unpin(jni); }
  // The last reading came before that collection.
  void AfterLastCollection(int64_t uptime_ms);
  std::optional<ResourceSeries> Series();

 private:
  bool HasEnded(JNIEnv* jni, const Acquisition& sample);
  std::optional<int64_t> MostOf(JNIEnv* jni, const Watched& owner, int64_t amount);
  void MeasureIfDue(const Look& look, std::string_view reason, const Progress& at);

  jvmtiEnv* const jvmti_;
  const HotSpot& hotspot_;
  const bool wanted_;
  const int64_t most_heap_bytes_;
  ResourceSampler sampler_;
  FootprintMeter meter_;
  Metaspace metaspace_;
  jclass thread_class_ = nullptr;
  jmethodID is_alive_ = nullptr;

  SourceList sources_;
  std::vector<ResourceReading> readings_;
  int64_t polled_ms_ = 0;
  int64_t swept_size_ = 0;
  int64_t read_work_ms_ = 0;
  int64_t measure_from_ms_ = 0;

  std::mutex series_mutex_;  // Never held across a call to the JVM.
  ResourceSeries series_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_RESOURCE_WATCH_H_
