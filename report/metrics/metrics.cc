#include "report/metrics/metrics.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "analysis/places.h"
#include "report/metrics/exposition.h"
#include "report/metrics/stocks.h"
#include "verdict/judge.h"

namespace weft {
namespace {

// With the judge's own limit on holders, these bound the series of one JVM.
constexpr size_t kMostLeaks = 10;
constexpr int kMostKindsOfResource = 8;

double Seconds(int64_t millis) { return static_cast<double>(millis) / 1e3; }
double PerSecond(auto per_minute) { return static_cast<double>(per_minute) / 60; }

// Adds the samples of one JVM.
class JvmMetrics {
 public:
  JvmMetrics(const Capture& jvm, Exposition& out) : jvm_(jvm), out_(out) {}

  void AddAll() {
    const Judgement judgement = Judge(jvm_);
    AddRun();
    AddAnswer(judgement);
    for (size_t i = 0; i < std::min(judgement.leaks.size(), kMostLeaks); ++i)
      AddLeak(judgement.leaks[i]);
    for (const Holder& holder : judgement.holders) AddHolder(holder);
    if (jvm_.heap.most_bytes > 0) AddHeap(jvm_.heap);
    AddStocks();
    if (jvm_.resources) {
      for (const ResourceLimit& limit : jvm_.resources->limits) AddLimit(limit);
    }
    if (judgement.account) AddAccount(*judgement.account);
  }

 private:
  // Containers that share a folder may share a process id too, hence the start.
  void Add(const Metric& metric, double value, const Labels& own = {}) {
    const std::string_view main = jvm_.main;
    Labels labels = {{"main", std::string(main.substr(main.rfind('/') + 1))},
                     {"pid", absl::StrCat(jvm_.pid)},
                     {"started", absl::StrCat(jvm_.start_time_ms)}};
    labels.insert(labels.end(), own.begin(), own.end());
    out_.Add(metric, labels, value);
  }

  void AddRun() {
    Add({"weft_jvm_info", "The JVM, and how it is watched."}, 1,
        {{"jvm", jvm_.jvm},
         {"collector", jvm_.collector},
         {"track", std::string(Name(jvm_.track))}});
    Add({"weft_capture_timestamp_seconds", "When these metrics were captured."},
        Seconds(jvm_.start_time_ms + jvm_.uptime_ms));
    Add({"weft_woven_sites", "Allocation sites that have a probe."}, jvm_.sites_woven);
  }

  void AddAnswer(const Judgement& judgement) {
    Add({"weft_judged", "1 if the JVM could be judged for leaks. If 0, no leak says nothing."},
        judgement.not_judged.empty());
    for (size_t i = 0; i < kResourceNames.size(); ++i) {
      const auto resource = static_cast<Resource>(i);
      Add({"weft_leaks", "Leaks found."},
          std::ranges::count(judgement.leaks, resource, &Leak::resource),
          {{"resource", std::string(Name(resource))}});
    }
  }

  void AddLeak(const Leak& leak) {
    constexpr Metric kBytes = {"weft_leak_retained_bytes", "Memory that a leak keeps."};
    constexpr Metric kEntries = {"weft_leak_entries",
                                 "A leak's entries, buffers, threads, descriptors or loaders."};
    constexpr Metric kByteRate = {"weft_leak_growth_bytes_per_second",
                                  "Estimated growth of a leak of memory."};
    const Labels labels = {{"resource", std::string(Name(leak.resource))},
                           {"holder", leak.holder},
                           {"line", leak.place ? PlaceName(*leak.place) : ""}};
    Add({"weft_leak_info", "A leak, with its holder and the line that feeds it."}, 1, labels);
    if (leak.exhausted_in_s) {
      Add({"weft_leak_time_left_seconds", "Estimated time until a leak reaches its limit."},
          *leak.exhausted_in_s, labels);
    }
    if (leak.resource == Resource::kHeap) {
      Add(kBytes, leak.live_bytes, labels);
      if (leak.entries) Add(kEntries, *leak.entries, labels);
      return Add(kByteRate, PerSecond(leak.bytes_per_minute), labels);
    }
    const Taken total = TotalTaken(leak);
    if (IsInBytes(leak.resource)) {
      Add(kBytes, total.amount, labels);
      Add(kEntries, total.pieces, labels);
      return Add(kByteRate, PerSecond(total.per_minute), labels);
    }
    if (leak.counted) Add(kBytes, leak.live_bytes, labels);
    Add(kEntries, total.amount, labels);
    Add({"weft_leak_growth_entries_per_second",
         "Estimated growth of a leak of threads, descriptors or loaders."},
        PerSecond(total.per_minute), labels);
  }

  void AddHolder(const Holder& holder) {
    const Labels labels = {{"holder", holder.holder}};
    Add({"weft_holder_retained_bytes", "Heap that one of the largest holders keeps."},
        holder.retained_bytes, labels);
    if (holder.entries)
      Add({"weft_holder_entries", "Entries of one of the largest holders."}, *holder.entries,
          labels);
  }

  void AddHeap(const HeapSeries& heap) {
    Add({"weft_heap_limit_bytes", "The most that the heap may take."}, heap.most_bytes);
    Add({"weft_censuses_total", "Censuses of the heap that Weft has taken."}, heap.censuses_taken);
    Add({"weft_census_pause_seconds_total", "Time for which censuses have stopped the program."},
        Seconds(heap.total_pause_us) / 1e3);
    Add({"weft_census_longest_pause_seconds", "The longest that a census has stopped the program."},
        Seconds(heap.longest_pause_us) / 1e3);
    if (heap.snapshots.empty()) return;
    const Snapshot& latest = heap.snapshots.back();
    Add({"weft_heap_reachable_bytes", "Reachable objects at the latest census."},
        latest.census.nodes.front().bytes);
    Add({"weft_census_timestamp_seconds", "When the latest census was taken."},
        Seconds(jvm_.start_time_ms + latest.at.uptime_ms));
  }

  // The smallest kinds of a resource are summed, so that its total stays right.
  void AddStocks() {
    std::map<Resource, int> kinds;
    std::map<std::pair<Resource, std::string>, double> amounts;
    for (const Taken& stock : StocksOf(jvm_)) {
      const bool is_named = ++kinds[stock.resource] < kMostKindsOfResource;
      amounts[{stock.resource, is_named ? stock.kind : "other"}] += stock.amount;
    }
    for (const auto& [key, amount] : amounts) {
      Add(IsInBytes(key.first)
              ? Metric{"weft_resource_bytes", "Memory off the heap that is not released."}
              : Metric{"weft_resource_objects",
                       "Threads, descriptors, loaders and classes in use."},
          amount, {{"resource", std::string(Name(key.first))}, {"kind", key.second}});
    }
  }

  void AddLimit(const ResourceLimit& limit) {
    const Labels labels = {{"limit", std::string(Name(limit.kind))}};
    if (limit.kind < LimitKind::kDescriptors) {
      Add({"weft_limit_bytes", "The nearest limit on a kind of memory."}, limit.most, labels);
      Add({"weft_limit_used_bytes", "What counts against that limit."}, limit.used, labels);
    } else {
      Add({"weft_limit_objects", "The nearest limit on a number."}, limit.most, labels);
      Add({"weft_limit_used_objects", "What counts against that limit."}, limit.used, labels);
    }
  }

  void AddAccount(const MemoryAccount& account) {
    for (const AccountPart& part : account.parts) {
      const Labels labels = {{"part", std::string(part.name)}};
      Add({"weft_resident_bytes", "A part of the process's resident memory."}, part.bytes, labels);
      Add({"weft_resident_growth_bytes_per_second", "Steady growth of that part, or else 0."},
          PerSecond(part.bytes_per_minute.value_or(0)), labels);
    }
  }

  const Capture& jvm_;
  Exposition& out_;
};

}  // namespace

std::string PrometheusText(std::span<const Capture> captures) {
  Exposition exposition;
  for (const Capture& capture : captures) JvmMetrics(capture, exposition).AddAll();
  return exposition.Text();
}

}  // namespace weft
