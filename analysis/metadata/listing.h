#ifndef WEFT_ANALYSIS_METADATA_LISTING_H_
#define WEFT_ANALYSIS_METADATA_LISTING_H_

#include <algorithm>
#include <atomic>
#include <string>
#include <vector>

#include "analysis/site.h"
#include "base/parallel_for.h"

// What the formats of metadata share.
namespace weft {

// Calls `render` in parallel with ranges of the indexes below `count`, and then `write` with each
// one's text, in order.
void RenderInBatches(size_t count, const auto& render, const auto& write) {
  constexpr size_t kBatch = 64;
  std::atomic<size_t> turn = 0;
  ParallelFor((count + kBatch - 1) / kBatch, [&](size_t batch) {
    const std::string text = render(batch * kBatch, std::min(count, (batch + 1) * kBatch));
    for (size_t seen = turn; seen != batch; seen = turn) turn.wait(seen);
    write(text);
    ++turn;
    turn.notify_all();
  });
}

inline bool SharesName(const std::vector<ClassSites>& classes, size_t i) {
  return (i > 0 && classes[i - 1].name == classes[i].name) ||
         (i + 1 < classes.size() && classes[i + 1].name == classes[i].name);
}

}  // namespace weft

#endif  // WEFT_ANALYSIS_METADATA_LISTING_H_
