#ifndef WEFT_TESTS_BENCH_TURNS_H_
#define WEFT_TESTS_BENCH_TURNS_H_

#include <string>
#include <vector>

#include "tests/bench/measure.h"

namespace weft::bench {

// What one JVM's timed rounds took, summed so that rare costs count.
struct Cost {
  int rounds = 0;
  double seconds = 0;
  double cpu_seconds = 0;
  double tail_latency = 0;  // The 99th percentile in seconds, or 0 if the workload has none.
};

// Launches a JVM for each command, which runs `bench.Turns`. They take turns at one round each, in
// a new order each time: first until their JITs have settled, and then to be timed. All do the same
// number of rounds.
std::vector<Cost> TakeTurns(const std::vector<Command>& commands, const std::string& clock_library);

}  // namespace weft::bench

#endif  // WEFT_TESTS_BENCH_TURNS_H_
