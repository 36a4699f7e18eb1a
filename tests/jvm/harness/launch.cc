#include "tests/jvm/harness/launch.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/evidence.h"

namespace weft::jvm {
namespace {

// The build's sysroot has a whole glibc 2.28. A JVM looks for its home beside the running program,
// which is then that glibc's loader.
Words JavaOnOldestGlibc(int jdk) {
  const std::string libraries =
      classfile::Installed("toolchain/x86_64-conda-linux-gnu/sysroot/lib64");
  const std::string home = classfile::NewFolder();
  for (const char* part : {"/conf", "/lib"})
    std::filesystem::create_symlink(HomeOf(jdk) + part, home + part);
  std::filesystem::create_directory(home + "/bin");
  // Were it written here, another thread's fork could hold it open, and then it could not be run.
  EXPECT_EQ(Child({"cp", libraries + "/ld-2.28.so", "bin/loader"}, home).Wait(), 0);
  return {home + "/bin/loader", "--library-path", libraries, HomeOf(jdk) + "/bin/java"};
}

Words CommandOf(int jdk, const Launch& launch) {
  Words command =
      launch.on_oldest_glibc ? JavaOnOldestGlibc(jdk) : Words{HomeOf(jdk) + "/bin/java"};
  command.insert(command.end(), {"-Xcheck:jni", "-XX:-UsePerfData", "-Xmx512m"});
  // A JVM that dies of a full heap goes on checking its signal handlers while it frees its record
  // of them, and then warns that they have changed. This turns that one check off.
  if (jdk >= 17 && launch.status != 0) command.emplace_back("-XX:+AllowUserSignalHandlers");
  command.insert(command.end(), launch.flags.begin(), launch.flags.end());
  if (launch.agent != Agent::kNone) {
    command.push_back((launch.agent == Agent::kJar ? "-javaagent:" + PathOf("agent/weft-agent.jar")
                                                   : "-agentpath:" + PathOf("agent/libweft.so")) +
                      (launch.options.empty() ? "" : "=" + launch.options));
  }
  command.insert(command.end(), launch.later_flags.begin(), launch.later_flags.end());
  Words classpath;
  for (const std::string& entry : launch.classpath) classpath.push_back(PathOf(entry));
  command.insert(command.end(), {"-cp", absl::StrJoin(classpath, ":"), launch.main});
  command.insert(command.end(), launch.arguments.begin(), launch.arguments.end());
  return command;
}

// JDK 8 draws warnings by itself: in its management library, and for each argument of a program.
std::string WithoutJdk8sOwnWarnings(std::string out, size_t arguments) {
  constexpr std::string_view kWarning =
      "WARNING in native method: JNI call made without checking exceptions when required to from "
      "CallStaticObjectMethod\n";
  for (size_t i = 0; i < arguments && absl::StrContains(out, kWarning); ++i) {
    out.erase(out.find(kWarning), kWarning.size());
  }
  for (size_t at = 0; (at = out.find("WARNING", at)) != std::string::npos;) {
    const size_t length = std::min(out.find('\n', at), out.size() - 1) + 1 - at;
    if (std::string_view(out).substr(at + length).starts_with("\tat sun.management.")) {
      out.erase(at, length);
    } else {
      ++at;
    }
  }
  return out;
}

}  // namespace

int HostJdk() {
  constexpr std::string_view kKey = "JAVA_VERSION=\"";
  const std::string release =
      classfile::ReadFile(classfile::JdkHome(classfile::kHostJdk) + "/release");
  return std::stoi(release.substr(release.find(kKey) + kKey.size()));
}

std::string HomeOf(int jdk) {
  return classfile::JdkHome(jdk == HostJdk() ? classfile::kHostJdk : jdk);
}

std::vector<int> Jdks(int oldest, int newest) {
  std::vector<int> found;
  for (int jdk = oldest; jdk <= newest; ++jdk) {
    if (!HomeOf(jdk).empty()) found.push_back(jdk);
  }
  EXPECT_FALSE(found.empty()) << "no JDK from " << oldest << " to " << newest
                              << "; run tools/setup test";
  return found;
}

Outcome RunOn(int jdk, const Launch& launch) {
  const Words command = CommandOf(jdk, launch);
  SCOPED_TRACE(absl::StrJoin(command, " "));
  const std::string folder = classfile::NewFolder();
  for (const auto& [name, contents] : launch.files) {
    classfile::WriteFile(absl::StrCat(folder, "/", name), contents);
  }
  Child child(command, folder);
  if (launch.while_running) launch.while_running(child);
  const int status = child.Wait();
  Outcome outcome{jdk, folder, child.out(), child.err(), status};
  if (jdk == 8) outcome.out = WithoutJdk8sOwnWarnings(outcome.out, launch.arguments.size());

  EXPECT_EQ(status, launch.status) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, launch.out);
  EXPECT_THAT(outcome.err, launch.err);
  const std::string printed = absl::AsciiStrToLower(outcome.out + outcome.err);
  EXPECT_FALSE(absl::StrContains(printed, "warning")) << outcome.out << outcome.err;

  const std::string captures = folder + "/weft-out";
  bool captured = false;
  std::error_code missing;
  for (const auto& file : std::filesystem::directory_iterator(captures, missing))
    captured |= file.path().extension() == ".json";
  EXPECT_EQ(captured, launch.captures && launch.agent != Agent::kNone);
  KeepIfTestFails(captures);
  if (captured) outcome.report = Json::parse(Weft({"report", captures, "--format", "json"}));
  return outcome;
}

void RunOnEach(const Launch& launch, const std::function<void(const Outcome&)>& check) {
  for (const int jdk : Jdks(launch.oldest_jdk, launch.newest_jdk)) {
    SCOPED_TRACE(absl::StrCat("JDK ", jdk, " with ", launch.options));
    check(RunOn(jdk, launch));
  }
}

int64_t Printed(const Outcome& outcome, std::string_view name) {
  const size_t at = ("\n" + outcome.out).find(absl::StrCat("\n", name, " "));
  EXPECT_NE(at, std::string::npos) << "no " << name << " in\n" << outcome.out;
  return at == std::string::npos ? -1 : std::stoll(outcome.out.substr(at + name.size()));
}

std::string Weft(Words arguments) {
  arguments.insert(arguments.begin(), PathOf("cli/weft"));
  Child child(arguments, ".");
  EXPECT_EQ(child.Wait(), 0) << child.err();
  return child.out();
}

std::string PathOf(std::string_view runfile) { return std::filesystem::absolute(runfile); }

Words WithSystemJars(std::string first, const Words& names) {
  Words jars = {std::move(first)};
  for (const std::string& name : names) jars.push_back("/usr/share/java/" + name + ".jar");
  return jars;
}

}  // namespace weft::jvm
