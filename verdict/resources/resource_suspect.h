#ifndef WEFT_VERDICT_RESOURCES_RESOURCE_SUSPECT_H_
#define WEFT_VERDICT_RESOURCES_RESOURCE_SUSPECT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "verdict/resources/resource_lines.h"
#include "verdict/series/history.h"

// What is said of one line that keeps acquiring a resource.
namespace weft::verdict {

// What a run's series are judged up to.
struct Evidence {
  const Snapshot& TheSnapshot() const { return history.snapshots()[*snapshot]; }

  const Capture& capture;
  const History& history;
  const Ownership& ownership;
  std::optional<size_t> snapshot;  // The census that says who holds what.
  int64_t uptime_ms = 0;           // Later readings are left out.
  bool worked_enough = false;
};

struct ResourceSuspect {
  ResourceLine line;
  Leak leak;
  std::vector<int64_t> nodes;  // In the census, of its handles or owners.
  int64_t head = 0;            // The growing structure that holds them, if there is one.
  std::string excuse;          // Empty for a leak.
  std::optional<Leak> pin;     // For class loaders: the objects whose classes keep them.
};

// Gives a line that has gained its figures, its holder and any excuse.
ResourceSuspect DescribeSuspect(const Evidence& evidence, ResourceLine line);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_RESOURCES_RESOURCE_SUSPECT_H_
