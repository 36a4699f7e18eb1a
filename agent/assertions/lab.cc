#include "agent/assertions/lab.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <thread>
#include <tuple>
#include <utility>

#include "base/status_macros.h"
#include "verdict/rounds.h"
#include "verdict/series/ownership.h"

namespace weft::agent {
namespace {

constexpr std::chrono::milliseconds kTimeForCleaners(20);

// Like a row of the agent's: the nearest line that is not the JDK's.
std::pair<FeedSite, CallStack> SiteOf(const AllocationLog::Origin& origin,
                                      const verdict::Ownership& ownership) {
  auto own = std::ranges::find_if(origin.frames, [&](const SitePlace& frame) {
    return ownership.OfClass(frame.class_name) != verdict::Rank::kJdk;
  });
  if (own == origin.frames.end()) own = origin.frames.begin();
  return {{*own, own == origin.frames.begin() ? SiteKind::kNew : SiteKind::kIndirect, origin.type},
          {0, {own, origin.frames.end()}}};
}

}  // namespace

Lab::Lab(JNIEnv* jni, const Equipment& equipment, const std::vector<std::string>& accepted)
    : equipment_(equipment) {
  capture_.heap.most_bytes = equipment.host.heap.MostBytes(jni);
  capture_.heap.accepted = equipment.config.accepted;
  capture_.resources.emplace();
  for (const std::string& glob : accepted) capture_.heap.accepted.push_back({glob});
  always_accepted_ = capture_.heap.accepted.size();
  FillFacts();
  equipment.resources.TakeAll(true);
}

void Lab::AlsoAccept(const std::vector<std::string>& globs) {
  capture_.heap.accepted.resize(always_accepted_);
  for (const std::string& glob : globs) capture_.heap.accepted.push_back({glob});
}

void Lab::FillFacts() {
  capture_.heap.origins.clear();
  capture_.heap.adds.clear();
  equipment_.weaving.code.Fill(capture_.heap);
}

absl::Status Lab::Count(JNIEnv* jni, int64_t runs, const AllocationLog* log) {
  WEFT_ASSIGN_OR_RETURN(
      CensusTaker::Inspection seen,
      equipment_.censuses.Inspect(jni, log == nullptr ? std::span<const jweak>() : log->objects(),
                                  start_, sources_));
  verdict::Rounds::Stamp(runs, seen.snapshot, seen.reading);
  capture_.heap.snapshots.push_back(std::move(seen.snapshot));
  ResourceSeries& resources = *capture_.resources;
  resources.readings.push_back(std::move(seen.reading));
  resources.limits = std::move(seen.limits);
  sources_.KeepOnly(resources.readings);
  resources.sources = sources_.all();
  for (ResourceSource& source : resources.sources) TrimAtAssertion(source.frames);
  FillFacts();
  if (log != nullptr) AddFeeds(*log, seen.places);
  return absl::OkStatus();
}

void Lab::AddFeeds(const AllocationLog& log, std::span<const heap::SamplePlace> places) {
  const verdict::Ownership ownership(capture_);
  // Rows tell a constructor that makes an object from one that calls its superclass's.
  capture_.rows.clear();
  for (const AllocationLog::Origin& origin : log.origins()) {
    if (origin.frames.empty() || origin.frames.front().method != "<init>") continue;
    const SitePlace& place = origin.frames.front();
    capture_.rows.push_back({.class_name = place.class_name,
                             .method = place.method,
                             .line = place.line,
                             .type = origin.type});
  }
  std::map<std::tuple<uint32_t, Membership, const AllocationLog::Origin*>,
           std::pair<int64_t, double>>
      sums;
  for (size_t i = 0; i < places.size(); ++i) {
    const auto& [origin, bytes] = log.witnesses()[i];
    if (places[i].node == 0 || origin->frames.empty()) continue;
    auto& sum = sums[{places[i].node, places[i].membership, origin}];
    sum = {sum.first + 1, sum.second + bytes};
  }
  Snapshot& snapshot = capture_.heap.snapshots.back();
  for (const auto& [key, sum] : sums) {
    const auto [node, membership, origin] = key;
    auto [site, stack] = SiteOf(*origin, ownership);
    const int64_t number = std::ssize(snapshot.sites);
    const int64_t bytes = std::llround(sum.second);
    stack.seen = sum.first;
    snapshot.sites.push_back(std::move(site));
    snapshot.feeds.push_back({node, membership, number, sum.first, bytes, 0, bytes});
    snapshot.stacks.push_back({node, number, std::move(stack)});
  }
}

void Lab::DropLast() {
  capture_.heap.snapshots.pop_back();
  capture_.resources->readings.pop_back();
}

void Lab::KeepOnlyLast() {
  const auto keep = [](auto& series) { series.erase(series.begin(), series.end() - 1); };
  keep(capture_.heap.snapshots);
  keep(capture_.resources->readings);
}

bool Lab::Collect(JNIEnv* jni) const {
  const bool collected = equipment_.generations.ForceCollection(equipment_.host.jvmti, jni);
  std::this_thread::sleep_for(kTimeForCleaners);
  return collected;
}

Listener::ClassTest Lab::IsApplications() const {
  // An `Ownership` points into its capture, whose origins each census replaces.
  const auto origins =
      std::make_shared<const Capture>(Capture{.heap = {.origins = capture_.heap.origins}});
  return [origins, ownership = verdict::Ownership(*origins)](std::string_view name) {
    return ownership.IsApplication(ownership.OfClass(name));
  };
}

void Lab::ReadCode(JNIEnv* jni, const Listener::ClassTest& wanted) {
  const verdict::Ownership ownership(capture_);
  const auto is_unread = [&](std::string_view name) {
    return wanted(name) && ownership.OfClass(name) != verdict::Rank::kJdk &&
           read_.emplace(name).second;
  };
  equipment_.weaving.class_loads.Reload(jni, is_unread, false);
  FillFacts();
}

}  // namespace weft::agent
