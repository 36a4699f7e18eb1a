#include <algorithm>
#include <cmath>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/bench/sections.h"
#include "tests/bench/turns.h"
#include "tests/bench/workloads.h"

namespace weft::bench {
namespace {

enum class Kind : uint8_t { kReal, kSynthetic, kWholeRun };

struct Workload {
  std::string name;
  Kind kind = Kind::kReal;
  int size = 0;  // For a warm round of about 50 to 100 ms.
  std::string argument;
};

// For each launch, the cost to each contender. The first and the last of those are plain JVMs.
using Launches = std::vector<std::vector<Cost>>;

constexpr int kRatioDecimals = 3;

// JFR would otherwise pace itself by the processor's counter, which a stop does not hold.
const Command kSystemClock = {"-XX:+UnlockExperimentalVMOptions",
                              "-XX:-UseFastUnorderedTimeStamps"};

std::vector<Workload> ChosenWorkloads(const Setup& setup) {
  std::vector<Workload> workloads = {{"h2", Kind::kReal, 30'000, "5"},
                                     {"json", Kind::kReal, 300},
                                     {"xslt", Kind::kReal, 15},
                                     {"compiler", Kind::kReal, 20},
                                     {"netty", Kind::kReal, 2000},
                                     {"tomcat", Kind::kReal, 800},
                                     {"scalar", Kind::kSynthetic, 30'000'000},
                                     {"wide", Kind::kWholeRun, 2000}};
  std::erase_if(workloads, [&](const Workload& workload) {
    return !setup.workloads.empty() && std::ranges::count(setup.workloads, workload.name) == 0;
  });
  return workloads;
}

// Following every object of `scalar` takes hundreds of times as long, so those rounds are smaller.
int Shrinkage(const Workload& workload, const Contender& contender) {
  return workload.name == "scalar" && contender.name == "exact" ? 200 : 1;
}

std::vector<Cost> LaunchInTurns(const Setup& setup, const std::vector<Contender>& contenders,
                                const Workload& workload) {
  std::vector<Command> commands;
  for (const Contender& contender : contenders) {
    commands.push_back(JavaCommand(
        setup, With(With(kHeap, kSystemClock), contender.flags),
        {"bench.Turns", workload.name, absl::StrCat(workload.size / Shrinkage(workload, contender)),
         workload.argument}));
  }
  std::vector<Cost> costs = TakeTurns(commands, setup.clock_library);
  for (size_t i = 0; i < costs.size(); ++i) {
    costs[i].seconds *= Shrinkage(workload, contenders[i]);
    costs[i].cpu_seconds *= Shrinkage(workload, contenders[i]);
  }
  return costs;
}

// The heap is not touched beforehand, because that would pad the plain JVM's time.
std::vector<Cost> LaunchWhole(const Setup& setup, const std::vector<Contender>& contenders,
                              const Workload& workload) {
  const Command arguments = {workload.name, absl::StrCat(workload.size), "1", WideJar(setup)};
  std::vector<Cost> costs(contenders.size());
  for (const size_t i : Shuffled(contenders.size())) {
    const Outcome run =
        RunWorkload(setup, With({"-XX:+UseG1GC", "-Xmx1g"}, contenders[i].flags), arguments);
    costs[i] = {1, run.seconds, run.cpu_seconds};
  }
  return costs;
}

Launches Measure(const Setup& setup, const std::vector<Contender>& contenders,
                 const Workload& workload) {
  const auto launch = workload.kind == Kind::kWholeRun ? LaunchWhole : LaunchInTurns;
  Launches launches;
  while (std::ssize(launches) < setup.launches)
    launches.push_back(launch(setup, contenders, workload));
  return launches;
}

// One row for one figure. With several workloads, it is of their geometric mean.
void PrintRatios(const std::string& name, const std::string& measure, double Cost::*figure,
                 const std::vector<Launches>& workloads, const std::string& plain) {
  std::vector<std::string> row = {name, measure, plain};
  for (size_t i = 0; i + 1 < workloads.front().front().size(); ++i) {
    std::vector<Series> ratios;
    for (const Launches& launches : workloads) {
      Series& series = ratios.emplace_back();
      for (const std::vector<Cost>& costs : launches) {
        // Both plain JVMs make a steadier base than one, for all but the control itself.
        const Cost& other = i == 0 ? costs.back() : costs.front();
        series.push_back(costs[i].*figure / std::sqrt(costs.back().*figure * other.*figure));
      }
    }
    row.push_back(GeometricMeanOfAll(ratios, kRatioDecimals));
  }
  PrintRow(row);
}

void PrintWorkload(const std::string& name, const Launches& launches) {
  Cost plain;
  for (const std::vector<Cost>& costs : launches) {
    plain.rounds += costs.back().rounds;
    plain.seconds += costs.back().seconds;
    plain.cpu_seconds += costs.back().cpu_seconds;
    plain.tail_latency += costs.back().tail_latency / static_cast<double>(launches.size());
  }
  const auto per_round = [&](double seconds) {
    return absl::StrFormat("%d × %.0f ms", plain.rounds, seconds * 1e3 / plain.rounds);
  };
  PrintRatios(name, "Wall", &Cost::seconds, {launches}, per_round(plain.seconds));
  PrintRatios(name, "CPU", &Cost::cpu_seconds, {launches}, per_round(plain.cpu_seconds));
  if (plain.tail_latency == 0) return;
  PrintRatios(name, "99th percentile latency", &Cost::tail_latency, {launches},
              absl::StrFormat("%.2f ms", plain.tail_latency * 1e3));
}

}  // namespace

void Overhead(const Setup& setup) {
  std::vector<Contender> contenders = {{"Plain again"}};
  contenders.insert(contenders.end(), setup.contenders.begin(), setup.contenders.end());
  std::vector<std::string> header = {"Workload", "Measure", "Plain"};
  for (const Contender& contender : contenders) header.push_back(contender.name);
  contenders.push_back({"Plain"});
  PrintHeader("Time, as a ratio to the plain JVM's", header);

  const std::vector<Workload> workloads = ChosenWorkloads(setup);
  std::vector<Launches> real;
  for (const Workload& workload : workloads) {
    const Launches launches = Measure(setup, contenders, workload);
    PrintWorkload(workload.name, launches);
    if (workload.kind == Kind::kReal) real.push_back(launches);
  }
  if (real.size() < 2) return;
  PrintRatios("**real**", "Wall", &Cost::seconds, real, "");
  PrintRatios("**real**", "CPU", &Cost::cpu_seconds, real, "");
}

}  // namespace weft::bench
