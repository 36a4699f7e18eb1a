#ifndef WEFT_BASE_PARALLEL_FOR_H_
#define WEFT_BASE_PARALLEL_FOR_H_

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

namespace weft {

// Calls `body(i)` for each i below `count`, on all cores. Calls start in increasing order of i.
template <typename Body>
void ParallelFor(size_t count, const Body& body) {
  static const size_t cores = std::thread::hardware_concurrency();
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < count; i = next++) body(i);
  };
  std::vector<std::jthread> threads;
  for (size_t i = 1; i < std::min(cores, count); ++i) threads.emplace_back(work);
  work();
}

}  // namespace weft

#endif  // WEFT_BASE_PARALLEL_FOR_H_
