#ifndef WEFT_TESTS_BENCH_PAUSED_JVM_H_
#define WEFT_TESTS_BENCH_PAUSED_JVM_H_

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <string>

#include "tests/bench/measure.h"
#include "tests/bench/own_clock.h"

namespace weft::bench {

// A JVM that runs `bench.Turns`. Between requests it is stopped, with its children and its clocks.
// Any failure ends the benchmark, and the JVM dies with that.
class PausedJvm {
 public:
  struct Answer {
    std::string text;
    double seconds = 0;  // For which the JVM ran.
  };

  // Returns once the workload is prepared. `folder` is made, to be the JVM's working folder.
  PausedJvm(Command command, const std::string& clock_library, const std::filesystem::path& folder);
  PausedJvm(const PausedJvm&) = delete;
  PausedJvm& operator=(const PausedJvm&) = delete;
  // Lets the JVM exit, and removes its folder.
  ~PausedJvm();

  Answer Ask(const std::string& request);

  // So far, of all its threads and of the children that have ended.
  double CpuSeconds() const;

 private:
  std::string ReadAnswer();
  void Stop();
  void Continue();

  const Command command_;
  const std::filesystem::path folder_;
  TimeStopped* time_stopped_ = nullptr;
  int64_t stopped_at_ = 0;
  int64_t stopped_at_coarse_ = 0;
  pid_t pid_ = 0;  // Also of its process group.
  int requests_ = -1;
  std::FILE* answers_ = nullptr;
};

}  // namespace weft::bench

#endif  // WEFT_TESTS_BENCH_PAUSED_JVM_H_
