#ifndef WEFT_VERDICT_CHARGE_H_
#define WEFT_VERDICT_CHARGE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "verdict/history.h"
#include "verdict/resource_lines.h"

// What is said of one line that keeps acquiring a resource.
namespace weft::verdict {

// What a run's series are heard up to.
struct CaseFile {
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
};

// Gives a line that has gained its figures, its holder and any excuse.
ResourceSuspect Charge(const CaseFile& file, ResourceLine line);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_CHARGE_H_
