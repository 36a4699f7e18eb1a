#include "agent/resources/resource_watch.h"

#include <algorithm>
#include <cerrno>
#include <functional>
#include <utility>

#include "agent/census/schedule/schedule.h"
#include "agent/jvm/jvm.h"
#include "agent/resources/hooks/libc_hooks.h"
#include "agent/resources/jvm_limits.h"
#include "agent/resources/limits.h"

namespace weft::agent {
namespace {

constexpr size_t kMostReadings = 28;
constexpr int64_t kPollMillis = 100;
// Censuses come sooner than this, unless they are held back.
constexpr int64_t kShortestGapMillis = 1000;
constexpr int64_t kLongestGapMillis = 120'000;
constexpr int64_t kTimePerFootprintCost = 300;
constexpr int64_t kFewestSwept = 1024;

constexpr size_t kRisingReadings = 3;
constexpr double kLeastRiseBytes = 4 << 20;
constexpr double kBytesPerCounted = 256 << 10;

template <typename Reading>
void AppendAndThin(std::vector<Reading>& series, Reading reading) {
  series.push_back(std::move(reading));
  if (series.size() <= kMostReadings) return;
  std::vector<int64_t> times;
  for (const Reading& each : series) times.push_back(each.at.work_ms);
  series.erase(series.begin() + static_cast<ptrdiff_t>(LeastMissed(times)));
}

bool IsGone(JNIEnv* jni, const Watched& watched) {
  return jni->IsSameObject(watched.object, nullptr) == JNI_TRUE;
}

// The JVM's own roots include compiled code, which lets go of a class that nothing else needs. Of
// what they lead to, only the fields of its lasting classes hold, as a `ClassValue` does.
bool IsHeld(const Census& census, int64_t node) {
  const auto step = [&](int64_t id) -> const PathStep& {
    return census.steps[census.nodes[id].step];
  };
  std::string_view second;
  for (; census.nodes[node].parent != 0; node = census.nodes[node].parent) second = step(node).name;
  if (step(node).kind != StepKind::kJvm) return step(node).kind != StepKind::kSoft;
  return second.starts_with("java.lang.Class.") && second != "java.lang.Class.classLoader";
}

int64_t PlaceIn(const ResourceWatch::Look& look, std::span<const heap::SamplePlace> places,
                const Watched& watched) {
  return places[std::ranges::lower_bound(look.handles, watched.object) - look.handles.begin()].node;
}

// What the kernel counts and no hook saw: the JVM's own, and all that is older than an attach.
void AddUnseen(Resource resource, const char* kind, std::optional<int64_t> total,
               SourceList& sources, ResourceReading& reading) {
  int64_t unseen = total.value_or(0);
  for (const Holding& holding : reading.holdings) {
    if (sources.all()[holding.source].resource == resource)
      unseen -= holding.amount + holding.error;
  }
  if (unseen <= 0) return;
  reading.holdings.push_back(
      {.source = sources.NumberOf({{resource, kind}}, 0), .amount = unseen, .pieces = unseen});
}

}  // namespace

ResourceWatch::ResourceWatch(jvmtiEnv* jvmti, JNIEnv* jni, const Config& config,
                             const HotSpot& hotspot, Callers& callers, int64_t most_heap_bytes)
    : jvmti_(jvmti),
      hotspot_(hotspot),
      wanted_(FollowsObjects(config.track)),
      most_heap_bytes_(most_heap_bytes),
      sampler_(jvmti, jni, hotspot, callers, config.resources),
      meter_(hotspot, JavaVersion(jvmti)),
      metaspace_(hotspot) {
  const LocalFrame frame(jni);
  thread_class_ = static_cast<jclass>(jni->NewGlobalRef(jni->FindClass("java/lang/Thread")));
  is_alive_ = jni->GetMethodID(thread_class_, "isAlive", "()Z");
}

void ResourceWatch::Start() {
  if (!wanted_) return;
  if (sampler_.knows_threads()) HookLibraries(hotspot_);
  sampler_.acquisitions().Open();
  jvmti_->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_LOAD, nullptr);
}

void ResourceWatch::Stop(JNIEnv* jni) {
  jvmti_->SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_CLASS_LOAD, nullptr);
  sampler_.acquisitions().CloseAll();
  sampler_.watchlist().Forget();
  if (jni != nullptr) sampler_.watchlist().Tidy(jni);
}

void ResourceWatch::Poll(JNIEnv* jni, int64_t uptime_ms) {
  metaspace_.Poll(uptime_ms);
  if (uptime_ms - polled_ms_ < kPollMillis) return;
  sampler_.acquisitions().Pass((uptime_ms - std::exchange(polled_ms_, uptime_ms)) * 1'000'000);
  HookNewLibraries();
  // Threads that have ended must not crowd out those that have not.
  if (sampler_.acquisitions().size() > swept_size_ + std::max(swept_size_ / 4, kFewestSwept))
    Begin(jni);
  sampler_.watchlist().Tidy(jni);
}

bool ResourceWatch::IsOverdue(const Progress& now) const {
  return now.work_ms >=
         read_work_ms_ + std::clamp(read_work_ms_ / 3, kShortestGapMillis, kLongestGapMillis);
}

bool ResourceWatch::WantsCensus() const {
  const auto sum = [&](const ResourceReading& reading, auto amount) {
    double bytes = 0;
    for (const Holding& holding : reading.holdings) {
      const bool in_bytes = IsInBytes(sources_.all()[holding.source].resource);
      bytes +=
          static_cast<double>(std::invoke(amount, holding)) * (in_bytes ? 1 : kBytesPerCounted);
    }
    return bytes;
  };
  if (readings_.size() < kRisingReadings) return false;
  const ResourceReading& last = readings_.back();
  const double first = sum(readings_.end()[-3], &Holding::amount);
  const double middle = sum(readings_.end()[-2], &Holding::amount);
  const double latest = sum(last, &Holding::amount);
  return first < middle && middle < latest &&
         latest - first >= std::max(kLeastRiseBytes, first / 8) &&
         (last.counted || sum(last, &Holding::doubtful) >= kLeastRiseBytes);
}

bool ResourceWatch::HasEnded(JNIEnv* jni, const Acquisition& sample) {
  if (sample.handle == nullptr) return false;
  const LocalFrame frame(jni);
  jobject handle = jni->NewLocalRef(sample.handle->object);
  if (handle == nullptr) {
    if (sample.keyed) sampler_.acquisitions().Unkey(sample.id);
    return sample.handle->collected;
  }
  if (sample.source->head.resource != Resource::kThreads ||
      jni->IsInstanceOf(handle, thread_class_) == JNI_FALSE)
    return false;
  const bool alive = jni->CallBooleanMethod(handle, is_alive_) == JNI_TRUE;
  return !Threw(jni) && !alive;
}

// The samples come first, so that none of them was opened after the descriptors were listed.
ResourceWatch::Look ResourceWatch::Begin(JNIEnv* jni, uint64_t after) {
  Look look{sampler_.acquisitions().All()};
  const std::optional<std::vector<int>> open = OpenDescriptors();
  if (open) {
    look.descriptors = std::ssize(*open);
  } else if (errno == EMFILE) {
    look.descriptors = DescriptorLimit(0).most;
  }
  std::erase_if(look.samples, [&](const Acquisition& sample) {
    const bool ended =
        sample.channel == kOpenings
            ? open && !std::ranges::binary_search(*open, static_cast<int>(sample.value))
            : HasEnded(jni, sample);
    if (ended) sampler_.acquisitions().Remove(sample.id);
    return ended;
  });
  swept_size_ = std::ssize(look.samples);
  std::erase_if(look.samples, [&](const Acquisition& sample) { return sample.id <= after; });
  for (const Acquisition& sample : look.samples) {
    for (const Watched* each = WatchedOf(sample); each != nullptr; each = each->keeper.get())
      look.handles.push_back(each->object);
  }
  std::ranges::sort(look.handles);
  look.handles.erase(std::unique(look.handles.begin(), look.handles.end()), look.handles.end());
  return look;
}

std::optional<int64_t> ResourceWatch::MostOf(JNIEnv* jni, const Watched& owner, int64_t amount) {
  std::optional<int64_t> most;
  for (const std::string& name : sampler_.entries()[owner.entry].sizes) {
    const LocalFrame frame(jni);
    jobject object = jni->NewLocalRef(owner.object);
    if (object == nullptr) break;
    jfieldID field = jni->GetFieldID(jni->GetObjectClass(object), name.c_str(), "I");
    const int64_t size = Threw(jni) ? 0 : jni->GetIntField(object, field);
    if (size >= amount) most = std::min(most.value_or(size), size);
  }
  return most;
}

void ResourceWatch::MeasureIfDue(const Look& look, std::string_view reason, const Progress& at) {
  if (reason == "scheduled" && at.uptime_ms < measure_from_ms_) return;
  const int64_t started = NowNanos();
  std::optional<Footprint> footprint =
      meter_.Measure(look.samples, metaspace_.IsOutdated() ? 0 : metaspace_.latest().committed);
  measure_from_ms_ =
      at.uptime_ms + std::min((NowNanos() - started) * kTimePerFootprintCost / 1'000'000,
                              std::max(at.uptime_ms / 5, kShortestGapMillis));
  if (!footprint) return;
  footprint->at = at;
  const std::lock_guard lock(series_mutex_);
  AppendAndThin(series_.footprints, *footprint);
}

void ResourceWatch::PinDescriptors(JNIEnv* jni, uint64_t after) {
  sampler_.watchlist().StartPinning();
  for (const Acquisition& sample : sampler_.acquisitions().All()) {
    if (sample.id > after && sample.channel == kOpenings && sample.owner != nullptr)
      sampler_.watchlist().Pin(jni, sample.owner->object);
  }
}

ResourceReading ResourceWatch::Read(JNIEnv* jni, const Look& look, const Census* census,
                                    std::span<const heap::SamplePlace> places,
                                    SourceList& sources) {
  const auto node_of = [&](const Watched& watched) -> int64_t {
    const int64_t node = PlaceIn(look, places, watched);
    return IsHeld(*census, node) ? node : 0;
  };
  const auto sighting = [&](const Watched& watched) {
    if (census == nullptr) return Sighting{IsGone(jni, watched)};
    const int64_t keepers = node_of(watched.keeper != nullptr ? *watched.keeper : watched);
    const int64_t own = node_of(watched);
    if (keepers != 0) return Sighting{false, own != 0 ? own : keepers};
    // What the program must release is not lost to it while any path leads there.
    return Sighting{watched.collected || PlaceIn(look, places, watched) == 0};
  };
  const auto most = [&](const Watched& owner, int64_t amount) {
    return MostOf(jni, owner, amount);
  };
  ResourceReading reading{.counted = census != nullptr,
                          .holdings = HoldingsOf(look.samples, {sighting, most}, sources)};
  AddUnseen(Resource::kDescriptors, "descriptor", look.descriptors, sources, reading);
  AddUnseen(Resource::kThreads, kPlatformThread, ThreadCount(), sources, reading);
  return reading;
}

std::vector<ResourceLimit> ResourceWatch::Limits(JNIEnv* jni, const Look& look) {
  return LimitsOf(jni, hotspot_,
                  {look.samples, look.descriptors, metaspace_.latest().used, most_heap_bytes_});
}

void ResourceWatch::Finish(JNIEnv* jni, const Look& look, std::string_view reason,
                           const Progress& at, const Census* census,
                           std::span<const heap::SamplePlace> places) {
  metaspace_.Poll(at.uptime_ms);
  ResourceReading reading = Read(jni, look, census, places, sources_);
  reading.reason = reason;
  reading.at = at;
  reading.metaspace_bytes = metaspace_.latest().used;
  reading.metaspace_at_ms = metaspace_.latest().at_ms;
  AppendAndThin(readings_, std::move(reading));
  sources_.KeepOnly(readings_);
  read_work_ms_ = at.work_ms;
  MeasureIfDue(look, reason, at);
  const std::vector<ResourceLimit> limits = Limits(jni, look);
  const std::lock_guard lock(series_mutex_);
  series_.sources = sources_.all();
  series_.readings = readings_;
  // Without a descriptor to read it with, a limit stays as it was.
  for (const ResourceLimit& limit : limits) {
    std::erase_if(series_.limits,
                  [&](const ResourceLimit& each) { return each.kind == limit.kind; });
    series_.limits.push_back(limit);
  }
}

void ResourceWatch::AfterLastCollection(int64_t uptime_ms) {
  const Metaspace::Use use = metaspace_.Counters(uptime_ms);
  const std::lock_guard lock(series_mutex_);
  // The program may have let go of its loaders by now.
  if (series_.readings.empty() || use.used <= series_.readings.back().metaspace_bytes) return;
  series_.readings.back().metaspace_bytes = use.used;
  series_.readings.back().metaspace_at_ms = use.at_ms;
  for (ResourceLimit& limit : series_.limits) {
    if (limit.kind == LimitKind::kMetaspace) limit.used = use.used;
  }
  if (series_.footprints.empty()) return;
  Footprint& last = series_.footprints.back();
  last.metaspace = std::min(use.committed, last.metaspace + Unexplained(last));
}

std::optional<ResourceSeries> ResourceWatch::Series() {
  const std::lock_guard lock(series_mutex_);
  return wanted_ ? std::optional(series_) : std::nullopt;
}

}  // namespace weft::agent
