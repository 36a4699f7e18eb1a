#ifndef WEFT_AGENT_RESOURCES_HOLDINGS_H_
#define WEFT_AGENT_RESOURCES_HOLDINGS_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "agent/resources/hooks/watched.h"
#include "agent/resources/samples/acquisitions.h"
#include "capture/resource_series.h"

namespace weft::agent {

// Gives sources their numbers in a series, and keeps only those that some reading still names.
class SourceList {
 public:
  int64_t NumberOf(const KnownSource& source, size_t depth);
  void KeepOnly(std::vector<ResourceReading>& readings);

  const std::vector<ResourceSource>& all() const { return sources_; }

 private:
  std::vector<ResourceSource> sources_;
  std::map<uint64_t, int64_t> numbers_;  // By identity.
};

// What a census, or a look at its weak reference, has shown of a handle or an owner.
struct Sighting {
  bool unreachable = false;  // Or reachable only softly.
  int64_t node = 0;          // 0 without a census.
};

struct OwnerFacts {
  std::function<Sighting(const Watched&)> sighting;
  // The least of an owner's sizes that it is still within, given how much it has.
  std::function<std::optional<int64_t>(const Watched&, int64_t)> most;
};

// Adds up samples by source. The lightest of each resource lose frames until they are few.
std::vector<Holding> HoldingsOf(std::span<const Acquisition> samples, const OwnerFacts& facts,
                                SourceList& sources);

// The one whose place on the heap says who holds the sample; or null.
inline const Watched* WatchedOf(const Acquisition& sample) {
  return sample.owner != nullptr ? sample.owner.get() : sample.handle.get();
}

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOLDINGS_H_
