#ifndef WEFT_VERDICT_RESOURCES_SUSPECTS_H_
#define WEFT_VERDICT_RESOURCES_SUSPECTS_H_

#include <string>
#include <vector>

#include "verdict/heap/heap_leaks.h"
#include "verdict/resources/resource_suspect.h"

// The lines that keep acquiring a resource, each judged by itself.
namespace weft::verdict {

// Those that grow steadily, sorted. It adds to `found` what is unclear, and what only waits for
// the collector.
std::vector<ResourceSuspect> FindSuspects(const Evidence& evidence, Findings& found);

// In the order of `Resource`, and then the fastest first.
void SortSuspects(std::vector<ResourceSuspect>& suspects);

// Drops the heap's finding on threads that pile up, where their readings say that they may not
// leak.
void DropThreadPile(Findings& found);

// The holder, or else the line, as a sentence's subject.
std::string NameOf(const Leak& leak);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_RESOURCES_SUSPECTS_H_
