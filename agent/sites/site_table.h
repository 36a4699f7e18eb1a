#ifndef WEFT_AGENT_SITES_SITE_TABLE_H_
#define WEFT_AGENT_SITES_SITE_TABLE_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "agent/sites/id_table.h"
#include "analysis/site.h"
#include "capture/capture.h"
#include "weaver/classes/woven_class.h"

namespace weft::agent {

struct KnownClass {
  WovenClass woven;
  // Outside the scope, and woven only so that its objects can be charged to their callers.
  bool library = false;
  bool facts_from_metadata = false;
  // In another loader, where the classes that it makes may have other sizes.
  std::unique_ptr<std::atomic<bool>> defined_again = std::make_unique<std::atomic<bool>>();
  bool inherits_ids = false;  // So frames that an earlier agent wove count again.
};

struct SiteRef {
  const KnownClass* owner = nullptr;
  const WovenMethod* method = nullptr;
  const WovenSite* site = nullptr;  // One of these two.
  const guards::WovenGuard* guard = nullptr;
};

// Every class in scope and every site that was woven. It holds names, never a class or a loader,
// and equal bytes share one entry however many loaders define them.
class SiteTable {
 public:
  struct Ids {
    uint32_t first = 0;
    bool inherited = false;
  };

  // `earlier` is null, or the table of the agent before, whose frames may still be running.
  explicit SiteTable(SiteTable* earlier);

  uint32_t NextId();
  // For the class with this hash; empty when ids have run out. If an earlier agent wove a class of
  // this `shape`, it gets the same ids: HotSpot keeps every constant that a class ever had, so new
  // ids would make it larger at each attach.
  std::optional<Ids> Reserve(const std::string& hash, uint32_t count,
                             std::optional<uint64_t> shape);
  // An id that is no site's own, for a row that only appears at run time.
  std::optional<uint32_t> NewId();
  // After `Reserve`, and before any of the class's code runs. Null if it was here already.
  const KnownClass* Add(const std::string& hash, KnownClass known);
  void Skip(const std::vector<Skipped>& skipped);

  bool Knows(uint32_t id) { return known_[id].load(std::memory_order_acquire); }
  const SiteRef& At(uint32_t id) { return sites_[id]; }
  using Versions = absl::InlinedVector<const KnownClass*, 1>;
  // The classes in scope that have this name.
  Versions Named(std::string_view name);
  std::vector<const KnownClass*> InScope();
  // Whether any class in scope has loaded, woven or not.
  bool HasSeenScope();

  // Sets the capture's counts of what was woven, and its list of what was not.
  void Fill(Capture& capture);

 private:
  struct Reservation {
    Ids ids;
    const KnownClass* added = nullptr;
  };
  using IdsByShape = absl::flat_hash_map<uint64_t, absl::InlinedVector<uint32_t, 1>>;

  std::mutex mutex_;
  // Sites' ids count up, and `NewId` counts down.
  uint32_t next_id_ = 1;
  uint32_t end_id_ = kMostIds;
  IdsByShape all_shapes_;  // Of every agent so far.
  IdsByShape unclaimed_;
  absl::flat_hash_map<std::string, Reservation> by_hash_;
  std::deque<KnownClass> classes_;
  absl::flat_hash_map<std::string_view, Versions> by_name_;
  IdTable<SiteRef> sites_;
  IdTable<std::atomic<bool>> known_;
  std::set<Skipped> skipped_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SITES_SITE_TABLE_H_
