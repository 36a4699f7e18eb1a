#ifndef WEFT_TESTS_BENCH_WORKLOADS_H_
#define WEFT_TESTS_BENCH_WORKLOADS_H_

#include <string>

#include "tests/bench/measure.h"
#include "tests/bench/sections.h"

// How the sections start the Java programs.
namespace weft::bench {

// A fixed heap, so that its growth is not part of what is compared.
inline const Command kHeap = {"-XX:+UseG1GC", "-Xms1g", "-Xmx1g", "-Xmn128m",
                              "-XX:+AlwaysPreTouch"};

Command With(Command flags, const Command& more);

// `program` is the main class and its arguments.
Command JavaCommand(const Setup& setup, const Command& flags, const Command& program);

// Runs `bench.Workloads`.
Outcome RunWorkload(const Setup& setup, const Command& flags, const Command& arguments);

// The path of a jar with 20,000 allocation sites, which the first call makes.
std::string WideJar(const Setup& setup);

}  // namespace weft::bench

#endif  // WEFT_TESTS_BENCH_WORKLOADS_H_
