#include "agent/inject/injector.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agent/inject/nearest_sites.h"
#include "agent/inject/safe_count.h"
#include "agent/jvm/jvm.h"
#include "agent/rows/injection_choice.h"
#include "analysis/places.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

struct Candidate {
  SitePlace place;
  std::string type;
  const Injection* first = nullptr;  // Of those that cover it.

  bool IsOpenTo(const Injection& injection) const {
    return first == nullptr || first->resource == injection.resource;
  }
};

// Every site that was woven, and every row that could have been leaked.
std::vector<Candidate> Candidates(const std::vector<Injection>& injections, SiteTable& sites,
                                  Rows& rows) {
  std::vector<Candidate> candidates;
  for (const KnownClass* known : sites.InScope()) {
    const std::string class_name = classfile::JavaName(known->woven.name);
    for (const WovenMethod& method : known->woven.methods) {
      for (const WovenSite& site : method.sites) {
        const Row row{.class_name = class_name,
                      .method = classfile::ToUtf8(method.name),
                      .line = site.line,
                      .type = classfile::JavaName(site.type)};
        const std::vector<size_t> covering = InjectionsFor(injections, row);
        candidates.push_back({{class_name, row.method, row.line},
                              row.type,
                              covering.empty() ? nullptr : &injections[covering.front()]});
      }
    }
  }
  for (const TrackedRow* row : rows.All()) {
    const Row& identity = row->identity;
    if (row->injections.empty()) continue;
    candidates.push_back({{identity.class_name, identity.method, identity.line},
                          identity.type,
                          &injections[row->injections.front()]});
  }
  return candidates;
}

std::vector<SitePlace> PlacesOf(const std::vector<Candidate>& candidates,
                                const Injection& injection) {
  std::set<SitePlace> places;
  for (const Candidate& candidate : candidates) {
    if (injection.MatchesType(candidate.type) && candidate.IsOpenTo(injection))
      places.insert(candidate.place);
  }
  return {places.begin(), places.end()};
}

// The sites that a pattern names, each with what has ruled it out.
std::vector<std::string> RuledOut(const std::vector<Candidate>& candidates,
                                  const Injection& injection, const SitePattern& pattern) {
  constexpr size_t kSuggestions = 3;
  std::set<std::string> sites;
  for (const Candidate& candidate : candidates) {
    const SitePlace& place = candidate.place;
    if (sites.size() == kSuggestions) break;
    if (!pattern.Matches(place.class_name, place.method, place.line)) continue;
    sites.insert(candidate.IsOpenTo(injection)
                     ? absl::StrCat(PlaceName(place), " of type ", candidate.type)
                     : absl::StrCat(PlaceName(place), " (already taken for ",
                                    Name(candidate.first->resource), ")"));
  }
  return {sites.begin(), sites.end()};
}

}  // namespace

Injector::Injector(const std::vector<Injection>& injections)
    : injections_(injections), started_(NowNanos()), progress_(injections.size()) {}

absl::Status Injector::Connect(JNIEnv* jni, HookClasses& classes, const HotSpot& hotspot) {
  constexpr std::array kMethods = {"keepInList", "keepInMap", "keepInThreadLocal"};
  for (size_t i = 0; i < injections_.size(); ++i) {
    const Injection& injection = injections_[i];
    WEFT_ASSIGN_OR_RETURN(jclass holder, classes.DefineLeakHolder(jni));
    WEFT_RETURN_IF_ERROR(Initialise(jni, {holder}));
    std::optional<InjectedResource> resource;
    int64_t most = injection.max_count.value_or(INT64_MAX);
    if (injection.resource != Resource::kHeap) {
      WEFT_ASSIGN_OR_RETURN(resource, InjectedResource::Prepare(jni, classes, injection));
      if (!injection.max_count && !injection.max_bytes) {
        most = SafeCount(injection.resource, resource->each_bytes(), hotspot) /
               std::ranges::count(injections_, injection.resource, &Injection::resource);
      }
    }
    const std::lock_guard lock(mutex_);
    Progress& progress = progress_[i];
    progress.holder = holder;
    progress.keep = jni->GetStaticMethodID(holder, kMethods[static_cast<size_t>(injection.holder)],
                                           "(Ljava/lang/Object;)V");
    progress.resource = resource;
    progress.most = most;
  }
  return absl::OkStatus();
}

void Injector::Release(JNIEnv* jni) {
  for (Progress& progress : progress_) {
    std::unique_lock lock(mutex_);
    jclass holder = std::exchange(progress.holder, nullptr);
    lock.unlock();
    if (holder == nullptr) continue;
    jni->CallStaticVoidMethod(holder, jni->GetStaticMethodID(holder, "release", "(Z)V"),
                              progress.resource ? JNI_TRUE : JNI_FALSE);
    Threw(jni);
  }
}

bool Injector::IsDue(const Injection& injection) const {
  const absl::Duration since = absl::Nanoseconds(NowNanos() - started_) - injection.after;
  return since >= absl::ZeroDuration() && (injection.shape == LeakShape::kSteady ||
                                           since % absl::Seconds(1) < absl::Milliseconds(200));
}

void Injector::Offer(JNIEnv* jni, ThreadState& thread, TrackedRow& row, jobject object,
                     int64_t bytes) {
  // The program's code that acquiring runs must not acquire in its turn.
  if (thread.in_own_work && row.identity.injected_as) return;
  const uint64_t ordinal = row.offered++;
  for (const size_t index : row.injections) {
    const Injection& injection = injections_[index];
    if (progress_[index].capped || !IsChosen(injection, row.injection_key + index, ordinal) ||
        !IsDue(injection)) {
      continue;
    }
    const OwnWork own_work(thread);
    const std::optional<int64_t> leaked = LeakOne(jni, index, object, bytes);
    if (!leaked) continue;
    ++row.injected;
    row.injected_bytes += *leaked;
    return;
  }
}

std::optional<int64_t> Injector::LeakOne(JNIEnv* jni, size_t injection, jobject object,
                                         int64_t bytes) {
  if (jni->ExceptionCheck() == JNI_TRUE || !Reserve(injection, bytes)) return std::nullopt;
  Progress& progress = progress_[injection];
  if (!progress.resource)
    return Keep(jni, progress, object, bytes) ? std::optional(bytes) : std::nullopt;

  const InjectedResource::Attempt attempt = progress.resource->Acquire(jni);
  // To try again would take whatever the program frees, and can cost a full collection each time.
  if (attempt.exhausted) progress.capped = true;
  const bool kept = Keep(jni, progress, attempt.acquired, bytes);
  if (!kept) progress.resource->Release(jni, attempt.acquired);
  jni->DeleteLocalRef(attempt.acquired);
  return kept ? std::optional(bytes) : std::nullopt;
}

// For a resource, `bytes` becomes its size.
bool Injector::Reserve(size_t injection, int64_t& bytes) {
  const std::lock_guard lock(mutex_);
  Progress& progress = progress_[injection];
  if (progress.holder == nullptr) return false;
  if (progress.resource) bytes = progress.resource->each_bytes();
  if (progress.count >= progress.most ||
      progress.bytes + bytes > injections_[injection].max_bytes.value_or(INT64_MAX)) {
    progress.capped = true;
    return false;
  }
  ++progress.count;
  progress.bytes += bytes;
  return true;
}

// If it fails, it takes the reservation back.
bool Injector::Keep(JNIEnv* jni, Progress& progress, jobject object, int64_t bytes) {
  const std::lock_guard lock(mutex_);
  if (object != nullptr && progress.holder != nullptr) {
    jni->CallStaticVoidMethod(progress.holder, progress.keep, object);
    if (!Threw(jni)) return true;
  }
  --progress.count;
  progress.bytes -= bytes;
  return false;
}

std::vector<InjectionOutcome> Injector::Outcomes(SiteTable& sites, Rows& rows) const {
  std::vector<InjectionOutcome> outcomes;
  if (injections_.empty()) return outcomes;
  const std::vector<Candidate> candidates = Candidates(injections_, sites, rows);
  for (size_t i = 0; i < injections_.size(); ++i) {
    const Injection& injection = injections_[i];
    const std::vector<SitePlace> places = PlacesOf(candidates, injection);
    const bool capped = progress_[i].capped;
    if (injection.sites.empty())
      outcomes.push_back({injection.origin, "", !places.empty(), capped});
    for (const SitePattern& pattern : injection.sites) {
      const bool matched = std::ranges::any_of(places, [&](const SitePlace& place) {
        return pattern.Matches(place.class_name, place.method, place.line);
      });
      outcomes.push_back({injection.origin, pattern.text, matched, matched && capped});
      if (matched) continue;
      std::vector<std::string>& nearest = outcomes.back().nearest =
          RuledOut(candidates, injection, pattern);
      if (nearest.empty()) nearest = NearestSites(pattern, places);
    }
  }
  return outcomes;
}

}  // namespace weft::agent
