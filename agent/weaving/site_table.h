#ifndef WEFT_AGENT_WEAVING_SITE_TABLE_H_
#define WEFT_AGENT_WEAVING_SITE_TABLE_H_

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "agent/weaving/id_table.h"
#include "analysis/site.h"
#include "capture/capture.h"
#include "weaver/woven_class.h"

namespace weft::agent {

struct KnownClass {
  WovenClass woven;
  // Outside the scope, and woven only so that its objects can be charged to their callers.
  bool library = false;
  bool facts_from_metadata = false;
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
  explicit SiteTable(uint32_t first_id) : next_id_(first_id) {}

  uint32_t NextId();
  // The first of the ids for the class with this hash; empty when ids have run out.
  std::optional<uint32_t> Reserve(const std::string& hash, uint32_t count);
  // An id that is no site's own, for a row that only appears at run time.
  std::optional<uint32_t> NewId();
  // After `Reserve`, and before any of the class's code runs.
  void Add(const std::string& hash, KnownClass known);
  void Skip(const std::vector<Skipped>& skipped);

  const SiteRef& At(uint32_t id) { return sites_[id]; }
  using Versions = absl::InlinedVector<const KnownClass*, 1>;
  // The classes in scope that have this name.
  Versions Named(std::string_view name);
  std::vector<const KnownClass*> InScope();

  // Sets the capture's counts of what was woven, and its list of what was not.
  void Fill(Capture& capture);

 private:
  struct Reservation {
    uint32_t first_id = 0;
    bool added = false;
  };

  std::optional<uint32_t> Take(uint32_t count);

  std::mutex mutex_;
  uint32_t next_id_;
  absl::flat_hash_map<std::string, Reservation> by_hash_;
  std::deque<KnownClass> classes_;
  absl::flat_hash_map<std::string_view, Versions> by_name_;
  IdTable<SiteRef> sites_;
  std::set<Skipped> skipped_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_WEAVING_SITE_TABLE_H_
