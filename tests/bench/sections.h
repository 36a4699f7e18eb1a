#ifndef WEFT_TESTS_BENCH_SECTIONS_H_
#define WEFT_TESTS_BENCH_SECTIONS_H_

#include <string>
#include <vector>

#include "tests/bench/measure.h"

// Each prints one Markdown table.
namespace weft::bench {

struct Contender {
  std::string name;
  Command flags;  // For the JVM.
};

struct Setup {
  std::string java;
  std::string class_path;
  std::string agent;
  std::string weft;
  std::string clock_library;
  int repeats = 0;
  int launches = 0;  // For `Overhead`.
  int census_seconds = 0;
  std::vector<Contender> contenders;   // For `Overhead`.
  std::vector<std::string> workloads;  // For `Overhead` and `Dumps`; empty for all.
};

Contender Weft(const Setup& setup, const std::string& track);

void Overhead(const Setup& setup);
void ExactCost(const Setup& setup);
void Memory(const Setup& setup);
void StartUp(const Setup& setup);
void Sites(const Setup& setup);
void Censuses(const Setup& setup);
void Dumps(const Setup& setup);
void Guards(const Setup& setup);
void Check(const Setup& setup);

}  // namespace weft::bench

#endif  // WEFT_TESTS_BENCH_SECTIONS_H_
