#ifndef WEFT_TESTS_JVM_HARNESS_LAUNCH_H_
#define WEFT_TESTS_JVM_HARNESS_LAUNCH_H_

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "tests/jvm/harness/child.h"

// Runs a Java program under the agent, as a user would, and reads the report.
namespace weft::jvm {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

inline constexpr char kPrograms[] = "tests/jvm/programs/programs.jar";

enum class Agent : uint8_t { kLibrary, kJar, kNone };

struct Launch {
  std::string main;
  Words arguments;
  std::string options = "track=exact,indirect=off";
  Words flags;        // They come before the agent,
  Words later_flags;  // and these after it.
  int oldest_jdk = 8;
  int newest_jdk = 25;
  Agent agent = Agent::kLibrary;
  bool on_oldest_glibc = false;              // For a JDK from conda-forge, of release 11 or later.
  Words classpath = {kPrograms};             // Runfiles or absolute paths.
  std::map<std::string, std::string> files;  // Written to the working folder first.
  std::function<void(Child&)> while_running;

  // The test fails unless these hold.
  int status = 0;
  testing::Matcher<const std::string&> out = "";
  testing::Matcher<const std::string&> err = "";
  bool captures = true;  // Whether a JVM with the agent leaves a capture.
};

struct Outcome {
  int jdk = 0;
  std::string folder;
  std::string out;
  std::string err;
  int status = 0;
  Json report;  // Null without a capture.
};

// The installed releases within the range, ascending. The test fails if there is none.
std::vector<int> Jdks(int oldest = 8, int newest = 25);
// The release of the JDK that builds Weft.
int HostJdk();
std::string HomeOf(int jdk);

// Runs in a new folder under -Xcheck:jni, whose warnings fail the test.
Outcome RunOn(int jdk, const Launch& launch);
// Runs on each JDK of the launch's range; failures within `check` name the JDK.
void RunOnEach(const Launch& launch, const std::function<void(const Outcome&)>& check);

// The number on the program's line `NAME NUMBER`. The test fails if it printed none.
int64_t Printed(const Outcome& outcome, std::string_view name);

// Runs the `weft` command, which must succeed, and returns its stdout.
std::string Weft(Words arguments);
// The absolute path of a runfile.
std::string PathOf(std::string_view runfile);
// Debian's jars of these names, after `first`.
Words WithSystemJars(std::string first, const Words& names);

}  // namespace weft::jvm

#endif  // WEFT_TESTS_JVM_HARNESS_LAUNCH_H_
