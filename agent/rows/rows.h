#ifndef WEFT_AGENT_ROWS_ROWS_H_
#define WEFT_AGENT_ROWS_ROWS_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agent/jvm/array_layout.h"
#include "agent/ledger/ledger.h"
#include "agent/sites/id_table.h"
#include "agent/sites/site_table.h"
#include "specs/config/config.h"

namespace weft::agent {

struct TrackedRow : Tally {
  // The parts of a cell's word, as in WeftHooks.java. An array's has its `element_shift`.
  static constexpr int32_t kMayRest = 1;
  static constexpr int32_t kCountOnly = 4;
  static constexpr int32_t kNotZero = 8;
  static constexpr int kOffsetShift = 4;

  SiteRef site;  // Empty for an indirect row.
  uint32_t id = 0;
  int element_shift = -1;  // Negative unless its objects are arrays.

  // What WeftHooks.java keeps for a busy row; 0 while it is quiet.
  std::atomic<int32_t> cell_word = 0;
  std::atomic<bool> counts_only = false;
  std::atomic<bool> may_rest = false;  // See `RestingRows`.
  std::atomic<bool> settled = false;   // Its liveness has been chosen.
  std::atomic<int64_t> trial_started = 0;
  std::atomic<int64_t> count_before_trial = 0;
  std::atomic<int64_t> bytes_before_trial = 0;  // The whole program's.
  std::atomic<int64_t> next_stack_at = 0;       // On the coarse clock; 0 unless `Stacks` wants one.
  std::atomic<int> profiled = 0;                // Its first objects, as the `Profiler` counts them.

  std::vector<size_t> injections;  // Positions in the config's list.
  uint64_t injection_key = 0;      // The same in every run.
  std::atomic<uint64_t> offered = 0;
};

// Where an indirect row's objects are charged. All text is in the class file's form.
struct CallingLine {
  std::string_view class_name;
  std::string_view method;
  std::string_view descriptor;
  std::optional<int> line;
};

// Makes each row when its first object appears. A row lives as long as the agent.
class Rows {
 public:
  Rows(const Config& config, const ArrayLayout& layout, SiteTable& sites, Ledger& ledger)
      : config_(config), layout_(layout), sites_(sites), ledger_(ledger) {}

  TrackedRow* Find(uint32_t id) { return by_id_[id].load(std::memory_order_acquire); }
  // The row of a site that has one type, or of one dimension of a multi-array.
  TrackedRow& ForSite(uint32_t id);
  // The row for one class of a call's results. Null only when ids have run out.
  TrackedRow* ForResult(const SiteRef& site, const std::string& type);
  TrackedRow* FindResult(const WovenSite& site, const std::string& type);
  TrackedRow& ForIndirect(const CallingLine& caller, std::string_view type);

  std::vector<TrackedRow*> All();

 private:
  TrackedRow& Make(const CallingLine& place, const SiteRef& site, std::string_view type);
  TrackedRow& MakeDirect(const SiteRef& site, std::string_view type, uint32_t id);

  const Config& config_;
  const ArrayLayout layout_;
  SiteTable& sites_;
  Ledger& ledger_;
  std::mutex mutex_;
  std::deque<TrackedRow> rows_;
  IdTable<std::atomic<TrackedRow*>> by_id_;
  absl::flat_hash_map<std::tuple<uint32_t, std::string>, TrackedRow*> results_;
  absl::flat_hash_map<std::string, TrackedRow*> indirect_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_ROWS_ROWS_H_
