#include "heap/hprof/layout/gaps.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <mutex>

#include "base/parallel_for.h"

namespace weft::hprof {
namespace {

// Objects of known size, on either side.
constexpr int64_t kPackedRun = 48;

int64_t Bounded(uint64_t gap) {
  return gap == 0 || gap > kNoGap ? kNoGap : static_cast<int64_t>(gap);
}

Gaps NoGaps(size_t classes) {
  return {std::vector<int64_t>(classes, kNoGap), std::vector<int64_t>(classes)};
}

}  // namespace

Gaps MeasureGaps(const ObjectIds& ids, const heap::Image& image) {
  const std::vector<heap::Layout>& layouts = image.layouts();
  Gaps all = NoGaps(layouts.size());
  std::mutex mutex;
  ParallelFor(ids.parts(), [&](size_t part) {
    Gaps gaps = NoGaps(layouts.size());
    ids.ForEachGap(part, [&](heap::Ref object, uint64_t gap) {
      const uint32_t position = image.Head(object) >> heap::Image::kLowBits;
      gaps.least[position] = std::min(gaps.least[position], Bounded(gap));
      ++gaps.objects[position];
      if (layouts[position].varies) gaps.of_varying.emplace_back(object, Bounded(gap));
    });
    const std::lock_guard lock(mutex);
    for (size_t i = 0; i < layouts.size(); ++i) {
      all.least[i] = std::min(all.least[i], gaps.least[i]);
      all.objects[i] += gaps.objects[i];
    }
    std::ranges::copy(gaps.of_varying, std::back_inserter(all.of_varying));
  });
  return all;
}

std::vector<bool> SeenPacked(const ObjectIds& ids, const heap::Image& image, const Gaps& gaps) {
  std::vector<bool> seen(gaps.least.size());
  std::mutex mutex;
  ParallelFor(ids.parts(), [&](size_t part) {
    std::vector<bool> here(seen.size());
    std::deque<std::pair<uint32_t, int64_t>> waiting;  // A class, and the run that would settle it.
    int64_t run = 0;
    ids.ForEachGap(part, [&](heap::Ref object, uint64_t gap) {
      const uint32_t position = image.Head(object) >> heap::Image::kLowBits;
      const heap::Layout& layout = image.layouts()[position];
      if (Bounded(gap) == image.Bytes(object)) {
        for (++run; !waiting.empty() && waiting.front().second <= run; waiting.pop_front())
          here[waiting.front().first] = true;
      } else if (layout.kind != heap::Layout::kInstance || Bounded(gap) != gaps.least[position]) {
        run = 0;
        waiting.clear();
      } else if (run >= kPackedRun && !here[position] && waiting.size() < here.size()) {
        waiting.emplace_back(position, run + kPackedRun);
      }
    });
    const std::lock_guard lock(mutex);
    for (size_t i = 0; i < seen.size(); ++i) seen[i] = seen[i] || here[i];
  });
  return seen;
}

}  // namespace weft::hprof
