#ifndef WEFT_CLI_RUN_PROCESS_H_
#define WEFT_CLI_RUN_PROCESS_H_

#include <sys/types.h>

#include <csignal>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

// How a program's surroundings differ from ours.
struct Surroundings {
  std::vector<std::string> variables;  // `NAME=value`; each replaces ours of that name.
  std::string output;                  // If not empty, a file for stdout; stdin is then empty.
  bool errors_too = false;             // Whether stderr goes to that file as well.
};

// A program run in our place: it has our streams, environment, terminal and process group.
// Only for a process with one thread.
class Child {
 public:
  // Finds `command[0]` on PATH. Until `Wait` returns, no signal but SIGKILL ends this process.
  static absl::StatusOr<Child> Start(const std::vector<std::string>& command,
                                     const Surroundings& surroundings);

  // Passes on each signal that the program did not get itself. Returns its status as `waitpid`
  // gives it.
  int Wait() const;

 private:
  pid_t pid_ = 0;
  sigset_t original_mask_ = {};
};

// `exit status 3` or `signal 9`.
std::string DescribeEnding(int wait_status);

// Ends this process as the program ended: with its exit status, or by its signal.
[[noreturn]] void ExitLike(int wait_status);

}  // namespace weft

#endif  // WEFT_CLI_RUN_PROCESS_H_
