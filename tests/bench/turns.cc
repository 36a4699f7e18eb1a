#include "tests/bench/turns.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "tests/bench/paused_jvm.h"

namespace weft::bench {
namespace {

using Jvms = std::vector<std::unique_ptr<PausedJvm>>;

// All are of each JVM's own time.
constexpr double kStretchSeconds = 1;
constexpr int kFewestStretches = 4;
constexpr int kMostStretches = 20;
constexpr double kTimedSeconds = 5;
// A JVM is warm once it compiles for less than this share of a stretch.
constexpr double kSettledShare = 0.05;

// Until the JVMs have run for `seconds` on average.
std::vector<Cost> RunRounds(const Jvms& jvms, double seconds) {
  std::vector<Cost> costs(jvms.size());
  for (size_t i = 0; i < jvms.size(); ++i) costs[i].cpu_seconds = -jvms[i]->CpuSeconds();
  const double deadline = NowSeconds() + seconds * static_cast<double>(jvms.size());
  while (NowSeconds() < deadline) {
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

void WarmUp(const Jvms& jvms) {
  std::vector<double> compiled(jvms.size());
  for (int stretch = 1; stretch <= kMostStretches; ++stretch) {
    RunRounds(jvms, kStretchSeconds);
    bool settled = stretch >= kFewestStretches;
    for (size_t i = 0; i < jvms.size(); ++i) {
      const double now = std::stod(jvms[i]->Ask("compiled").text) / 1e3;
      settled &= now - std::exchange(compiled[i], now) < kSettledShare * kStretchSeconds;
    }
    if (settled) return;
  }
}

}  // namespace

std::vector<Cost> TakeTurns(const std::vector<Command>& commands,
                            const std::string& clock_library) {
  Jvms jvms(commands.size());
  for (const size_t i : Shuffled(jvms.size()))
    jvms[i] = std::make_unique<PausedJvm>(commands[i], clock_library, absl::StrCat("jvm", i));
  WarmUp(jvms);
  return RunRounds(jvms, kTimedSeconds);
}

}  // namespace weft::bench
