#include "agent/inject/injector.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agent/inject/injection_choice.h"
#include "agent/inject/nearest_sites.h"
#include "agent/jvm/jvm.h"
#include "analysis/places.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

struct Candidate {
  SitePlace place;
  std::string type;
};

// Every site that was woven, and every row that could have been leaked.
std::vector<Candidate> Candidates(SiteTable& sites, Rows& rows) {
  std::vector<Candidate> candidates;
  for (const KnownClass* known : sites.InScope()) {
    const std::string class_name = classfile::JavaName(known->woven.name);
    for (const WovenMethod& method : known->woven.methods) {
      for (const WovenSite& site : method.sites) {
        candidates.push_back({{class_name, classfile::ToUtf8(method.name), site.line},
                              classfile::JavaName(site.type)});
      }
    }
  }
  for (const TrackedRow* row : rows.All()) {
    const Row& identity = row->identity;
    if (row->injections.empty()) continue;
    candidates.push_back({{identity.class_name, identity.method, identity.line}, identity.type});
  }
  return candidates;
}

std::vector<SitePlace> PlacesOf(const std::vector<Candidate>& candidates,
                                const Injection& injection) {
  std::set<SitePlace> places;
  for (const Candidate& candidate : candidates) {
    if (injection.MatchesType(candidate.type)) places.insert(candidate.place);
  }
  return {places.begin(), places.end()};
}

// The sites that a pattern names, with their types: what `types` has ruled out.
std::vector<std::string> OfOtherTypes(const std::vector<Candidate>& candidates,
                                      const SitePattern& pattern) {
  constexpr size_t kSuggestions = 3;
  std::set<std::string> sites;
  for (const auto& [place, type] : candidates) {
    if (sites.size() < kSuggestions && pattern.Matches(place.class_name, place.method, place.line))
      sites.insert(absl::StrCat(PlaceName(place), " of type ", type));
  }
  return {sites.begin(), sites.end()};
}

}  // namespace

Injector::Injector(const std::vector<Injection>& injections)
    : injections_(injections), started_(NowNanos()), progress_(injections.size()) {}

void Injector::Connect(JNIEnv* jni, size_t injection, jclass holder) {
  constexpr std::array kMethods = {"keepInList", "keepInMap", "keepInThreadLocal"};
  const char* const method = kMethods[static_cast<size_t>(injections_[injection].holder)];
  progress_[injection].holder = holder;
  progress_[injection].keep = jni->GetStaticMethodID(holder, method, "(Ljava/lang/Object;)V");
}

void Injector::Release(JNIEnv* jni) {
  const std::lock_guard lock(mutex_);
  for (Progress& progress : progress_) {
    jclass holder = std::exchange(progress.holder, nullptr);
    if (holder == nullptr) continue;
    jni->CallStaticVoidMethod(holder, jni->GetStaticMethodID(holder, "release", "()V"));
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
  const uint64_t ordinal = row.offered++;
  for (const size_t index : row.injections) {
    const Injection& injection = injections_[index];
    if (progress_[index].capped || !IsChosen(injection, row.injection_key + index, ordinal) ||
        !IsDue(injection)) {
      continue;
    }
    const Mute mute(thread);
    if (!Keep(jni, index, object, bytes)) continue;
    ++row.injected;
    row.injected_bytes += bytes;
    return;
  }
}

bool Injector::Keep(JNIEnv* jni, size_t injection, jobject object, int64_t bytes) {
  if (jni->ExceptionCheck() == JNI_TRUE) return false;
  const std::lock_guard lock(mutex_);
  Progress& progress = progress_[injection];
  if (progress.holder == nullptr) return false;
  if (progress.bytes + bytes > injections_[injection].max_bytes.value_or(INT64_MAX)) {
    progress.capped = true;
    return false;
  }
  jni->CallStaticVoidMethod(progress.holder, progress.keep, object);
  if (Threw(jni)) return false;
  progress.bytes += bytes;
  return true;
}

std::vector<InjectionOutcome> Injector::Outcomes(SiteTable& sites, Rows& rows) const {
  std::vector<InjectionOutcome> outcomes;
  if (injections_.empty()) return outcomes;
  const std::vector<Candidate> candidates = Candidates(sites, rows);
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
          OfOtherTypes(candidates, pattern);
      if (nearest.empty()) nearest = NearestSites(pattern, places);
    }
  }
  return outcomes;
}

}  // namespace weft::agent
