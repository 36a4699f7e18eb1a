#ifndef WEFT_TESTS_CLI_TEST_SERVICE_H_
#define WEFT_TESTS_CLI_TEST_SERVICE_H_

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "tests/cli/test_shell.h"

namespace weft {

// Runs `script` with these functions. `serve COMMAND...` starts a Service with that launcher, and
// leaves its id in $PID; `finish` ends it. `await CONDITION` gives up after two minutes.
inline Outcome WithServices(std::string_view script) {
  return Shell(absl::StrCat("JAVA=", Absolute("../jdk/bin/java"),
                            " JAR=", Absolute("tests/cli/programs/programs.jar"),
                            " NATIVE=-agentpath:", Absolute("agent/libweft.so"),
                            " AGENT=-javaagent:", Absolute("agent/weft-agent.jar"), R"sh(
      await() { n=0; until eval "$1"; do [ $((n += 1)) -lt 1200 ] || { echo "never: $1"; return; }; sleep .1; done; }
      serve() {
        rm -f to from; mkfifo to
        "$@" -cp "$JAR" Service <to >from & PID=$!
        exec 3>to; await 'grep -qs ready from'
      }
      finish() { exec 3>&-; wait; }
      )sh",
                            script));
}

}  // namespace weft

#endif  // WEFT_TESTS_CLI_TEST_SERVICE_H_
