#ifndef WEFT_TESTS_CLI_TEST_SHELL_H_
#define WEFT_TESTS_CLI_TEST_SHELL_H_

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "base/files/files.h"
#include "base/testing/test_files.h"
#include "cli/common/agent_launch.h"

namespace weft {

struct Outcome {
  int status;  // The exit status, or minus the signal's number.
  std::string out;
  std::string err;
};

inline std::string Absolute(const char* runfile) {
  return QuoteWord(std::filesystem::absolute(runfile).string());
}

// Runs a shell script that has `weft` on its PATH, and a capture's path in $SAMPLE.
inline Outcome Shell(std::string_view script) {
  const int status =
      std::system(absl::StrCat("export PATH=", Absolute("cli"),
                               ":$(dirname \"$(realpath ../jdk/bin/java)\"):$PATH SAMPLE=",
                               Absolute("capture/testdata/version1.json"), "; cd ",
                               QuoteWord(TestPath("")), "; exec >.out 2>.err; ", script)
                      .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
          ReadTextFile(TestPath(".out"), 1).value(), ReadTextFile(TestPath(".err"), 1).value()};
}

}  // namespace weft

#endif  // WEFT_TESTS_CLI_TEST_SHELL_H_
