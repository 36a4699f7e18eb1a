#ifndef WEFT_TESTS_BENCH_OWN_CLOCK_H_
#define WEFT_TESTS_BENCH_OWN_CLOCK_H_

#include <atomic>
#include <cstdint>

namespace weft::bench {

// How long a process has been stopped, in nanoseconds. The benchmark adds to it while the process
// is stopped, and libown_clock.so, preloaded there, takes it off the clocks.
struct TimeStopped {
  std::atomic<int64_t> fine;
  std::atomic<int64_t> coarse;  // By the coarse clock, which would otherwise step back.
};

// Names the file through which the two share it.
constexpr const char* kTimeStoppedVariable = "BENCH_TIME_STOPPED";

}  // namespace weft::bench

#endif  // WEFT_TESTS_BENCH_OWN_CLOCK_H_
