#include "tests/bench/turns.h"

#include <algorithm>
#include <memory>

#include "absl/strings/str_cat.h"
#include "tests/bench/paused_jvm.h"

namespace weft::bench {
namespace {

using Jvms = std::vector<std::unique_ptr<PausedJvm>>;

constexpr int kFewestRounds = 5;
constexpr double kLongestWarmUpSeconds = 20;  // Of each JVM.

std::vector<Cost> RunRoundsUntil(const Jvms& jvms, double deadline) {
  std::vector<Cost> costs(jvms.size());
  for (size_t i = 0; i < jvms.size(); ++i) costs[i].cpu_seconds = -jvms[i]->CpuSeconds();
  while (costs.front().rounds < kFewestRounds || NowSeconds() < deadline) {
    for (const size_t i : Shuffled(jvms.size())) {
      costs[i].seconds += jvms[i]->Ask("round").seconds;
      ++costs[i].rounds;
    }
  }
  for (size_t i = 0; i < jvms.size(); ++i) {
    costs[i].cpu_seconds += jvms[i]->CpuSeconds();
    costs[i].tail_latency = std::stod(jvms[i]->Ask("latency").text) / 1e9;
  }
  return costs;
}

}  // namespace

std::vector<Cost> TakeTurns(const std::vector<Command>& commands, const std::string& clock_library,
                            double seconds) {
  const double deadline = NowSeconds() + seconds;
  Jvms jvms(commands.size());
  for (const size_t i : Shuffled(jvms.size()))
    jvms[i] = std::make_unique<PausedJvm>(commands[i], clock_library, absl::StrCat("jvm", i));
  const double longest_warm_up = kLongestWarmUpSeconds * static_cast<double>(jvms.size());
  const double prepared = NowSeconds();
  RunRoundsUntil(jvms, prepared + std::min((deadline - prepared) / 2, longest_warm_up));
  return RunRoundsUntil(jvms, deadline);
}

}  // namespace weft::bench
