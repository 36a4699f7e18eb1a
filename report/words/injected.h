#ifndef WEFT_REPORT_WORDS_INJECTED_H_
#define WEFT_REPORT_WORDS_INJECTED_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "report/report.h"

// Wording for the ground truth of injection.
namespace weft {

inline Resource InjectedAs(const Row& row) { return row.injected_as.value_or(Resource::kHeap); }

// One of what injection takes of a resource: `thread`, `direct buffer`.
std::string_view InjectedNoun(Resource resource);

// `300 threads`, `18.8 MiB in 300 direct buffers`.
std::string InjectedAmount(Resource resource, int64_t count, int64_t bytes);

// The amount of each resource, over all sites.
std::string InjectedTotal(const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_WORDS_INJECTED_H_
