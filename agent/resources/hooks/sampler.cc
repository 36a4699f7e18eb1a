#include "agent/resources/hooks/sampler.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <new>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "agent/jvm/jvm.h"
#include "agent/visit/visit.h"
#include "classfile/descriptor.h"
#include "specs/glob.h"

namespace weft::agent {
namespace {

constexpr int64_t kReleaseNanos = 500;  // What each sample will cost later.
constexpr int64_t kUnwindNanos = 5000;  // What that of a descriptor has cost already.

// A sample whose owner is named once that entry's method returns.
struct Orphan {
  uint64_t id = 0;
  int entry = 0;
};

struct SamplingThread {
  bool has_countdown = false;
  bool sampling = false;
  uint32_t orphans_left = 0;
  uint32_t next_orphan = 0;
  std::array<Orphan, 16> orphans;
};

thread_local SamplingThread sampling_thread;

}  // namespace

// -Xcheck:jni would print a warning if a library allocated inside a critical region.
ResourceSampler::ResourceSampler(jvmtiEnv* jvmti, JNIEnv* jni, const HotSpot& hotspot,
                                 Callers& callers, std::span<const ResourceEntry> entries)
    : jvmti_(jvmti),
      process_(getpid()),
      entries_(entries),
      caller_(NativeCaller::Find(hotspot, jvmti, jni)),
      spares_blocks_(hotspot.IsSet("CheckJNICalls")),
      sources_(jvmti, callers, entries),
      acquisitions_(kFirstEntry + static_cast<int>(entries.size())) {
  static_assert(kFirstEntry + kMostResourceEntries <= kChannels);
  current = this;
}

double ResourceSampler::DrawCountdown() {
  static std::atomic<uint64_t> draws = 0;
  return -std::log1p(-FractionOf(Mix(++draws * 0x9E3779B97F4A7C15)));
}

// One that is not sampled still counts, since each reading asks the kernel.
void ResourceSampler::Open(int descriptor, std::string_view kind) {
  const double rate = gate.rates[kOpenings].load(std::memory_order_relaxed);
  const std::atomic_ref countdown(gate.stripes[descriptor % gate.stripes.size()].countdown);
  const double left = countdown.load(std::memory_order_relaxed) - rate;
  countdown.store(left < 0 ? DrawCountdown() : left, std::memory_order_relaxed);
  const uint64_t key = KeyOf(kOpenings, descriptor);
  if (rate == 0 || (left >= 0 && !gate.MayHave(key))) return;
  const absl::Cleanup keep_errno = [error = errno] { errno = error; };
  const Visit sampler(current);
  JNIEnv* const jni =
      sampler->process_ == getpid() && sampler->caller_ ? sampler->caller_->Jni() : nullptr;
  if (jni == nullptr) return;
  sampler->acquisitions_.Release(key);
  if (left < 0) sampler->Take(jni, {kOpenings, static_cast<uint64_t>(descriptor), 1, kind}, rate);
}

// A child of `vfork` shares this memory, and one of `fork` may have inherited a lock.
void ResourceSampler::AcquireSlowly(JNIEnv* jni, const Acquired& acquired, double rate) {
  const absl::Cleanup keep_errno = [error = errno] { errno = error; };
  if (!std::exchange(sampling_thread.has_countdown, true)) countdown_ += DrawCountdown();
  if (countdown_ >= 0) return;
  countdown_ = DrawCountdown();
  const Visit sampler(current);
  if (sampler->process_ != getpid()) return;
  sampler->Take(jni, acquired, rate);
}

void ResourceSampler::ReleaseSlowly(uint64_t key) {
  const absl::Cleanup keep_errno = [error = errno] { errno = error; };
  const Visit sampler(current);
  if (sampler->process_ == getpid()) sampler->acquisitions_.Release(key);
}

void ResourceSampler::NoteRelease(int entry, bool hooked) {
  releasable_[entry] = hooked;
  if (!hooked) acquisitions_.Close(kFirstEntry + entry);
}

bool ResourceSampler::HasClassIn(JNIEnv* jni, jobject object,
                                 const std::vector<std::string>& globs) const {
  if (globs.empty() || globs.front() == "**") return !globs.empty();
  jclass type = jni->GetObjectClass(object);
  const std::string name = classfile::JavaName(NameOf(jvmti_, type));
  jni->DeleteLocalRef(type);
  return std::ranges::any_of(globs,
                             [&](const std::string& glob) { return GlobMatches(glob, name); });
}

// Threads and classes have no entry, and end with their objects.
std::shared_ptr<Watched> ResourceSampler::Watch(JNIEnv* jni, jobject object, int entry,
                                                std::shared_ptr<const KnownSource> made_at) {
  if (entry >= 0 && entries_[entry].resource == Resource::kDescriptors) watchlist_.Pin(jni, object);
  return watchlist_.Watch(
      jni, object,
      {.entry = entry,
       .collected = entry < 0 || HasClassIn(jni, object, entries_[entry].collected),
       .made_at = std::move(made_at)});
}

void ResourceSampler::Take(JNIEnv* jni, const Acquired& acquired, double rate) try {
  SamplingThread& thread = sampling_thread;
  if (std::exchange(thread.sampling, true)) return;
  const absl::Cleanup done = [&, started = NowNanos()] {
    acquisitions_.Spend(
        acquired.channel,
        NowNanos() - started + (acquired.channel == kOpenings ? kUnwindNanos : kReleaseNanos),
        acquired.amount);
    thread.sampling = false;
  };
  if (jni == nullptr && caller_ && !(acquired.channel == kBlocks && spares_blocks_))
    jni = caller_->Jni();
  const int entry = acquired.channel < kFirstEntry ? -1 : acquired.channel - kFirstEntry;
  if (entry >= 0 && acquired.handle != nullptr && !entries_[entry].types.empty() &&
      !HasClassIn(jni, acquired.handle, entries_[entry].types))
    return;
  Acquisition sample{.channel = acquired.channel,
                     .value = acquired.value,
                     .keyed = entry < 0 ? acquired.handle == nullptr
                                        : entries_[entry].Has(ResourceMethod::kReleases),
                     .amount = acquired.amount,
                     .weight = -1 / std::expm1(-static_cast<double>(acquired.amount) * rate),
                     .source = sources_.Current(jni, acquired.channel, acquired.kind)};
  if (sample.source->excepted || (entry >= 0 && sample.keyed && !releasable_[entry])) return;
  if (acquired.handle != nullptr) {
    sample.handle = Watch(jni, acquired.handle, entry);
    if (sample.handle == nullptr) return;
    if (acquired.keeper != nullptr) sample.handle->keeper = Watch(jni, acquired.keeper, -1);
  }
  const int owning_entry = sample.source->owning_entry;
  const uint64_t id = acquisitions_.Add(std::move(sample));
  if (owning_entry < 0) return;
  Orphan& orphan = thread.orphans[thread.next_orphan++ % thread.orphans.size()];
  thread.orphans_left += orphan.id == 0 && id != 0 ? 1 : 0;
  if (id != 0) orphan = {id, owning_entry};
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it is one sample less.
}

void ResourceSampler::ReleaseHandle(JNIEnv* jni, jobject handle, uint64_t key, int entry) {
  key = KeyOf(kFirstEntry + entry, key);
  if (handle == nullptr) return acquisitions_.Release(key);
  for (const auto& [id, watched] : acquisitions_.WithHandles(key)) {
    if (jni->IsSameObject(watched->object, handle) == JNI_TRUE) return acquisitions_.Remove(id);
  }
}

void ResourceSampler::TakeOwner(JNIEnv* jni, jobject owner, int entry) {
  const int64_t started = NowNanos();
  const int channel = kFirstEntry + entry;
  if (auto watched = Watch(jni, owner, entry, sources_.Current(jni, channel, "")))
    watchlist_.Remember(std::move(watched));
  acquisitions_.Spend(channel, NowNanos() - started, 1);
}

void ResourceSampler::Adopt(JNIEnv* jni, jobject owner, int entry) {
  SamplingThread& thread = sampling_thread;
  if (thread.orphans_left == 0) return;
  std::shared_ptr<Watched> watched;
  for (Orphan& orphan : thread.orphans) {
    if (orphan.id == 0 || orphan.entry != entry) continue;
    const uint64_t id = std::exchange(orphan.id, 0);
    --thread.orphans_left;
    if (owner == nullptr) continue;
    if (watched == nullptr) {
      const bool lasts = entries_[entry].Has(ResourceMethod::kMakes);
      if (lasts) watched = watchlist_.Recall(jni, owner, entry);
      if (watched == nullptr) watched = Watch(jni, owner, entry);
      if (lasts && watched != nullptr) watchlist_.Remember(watched);
    }
    acquisitions_.SetOwner(id, watched);
  }
}

}  // namespace weft::agent
