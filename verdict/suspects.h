#ifndef WEFT_VERDICT_SUSPECTS_H_
#define WEFT_VERDICT_SUSPECTS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "verdict/hearing.h"
#include "verdict/outlook.h"
#include "verdict/resource_lines.h"

// The lines that keep acquiring a resource, each judged by itself.
namespace weft::verdict {

// What a run's series are heard up to.
struct CaseFile {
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

// Those that grow steadily, in the order of `Resource` and then the fastest first. It adds to
// `hearing` what is unclear, and what only waits for the collector.
std::vector<ResourceSuspect> FindSuspects(const CaseFile& file, Hearing& hearing);

// Drops the heap's finding on threads that pile up, where their readings say that they may not
// leak.
void DropThreadPile(Hearing& hearing);

// The holder, or else the line, as a sentence's subject.
std::string NameOf(const Leak& leak);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_SUSPECTS_H_
