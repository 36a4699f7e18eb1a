// Leaks off the heap as users meet them, with default settings.

#include "tests/field/cases.h"

#include <set>

#include "classfile/testing/jdks.h"

namespace weft::jvm {
namespace {

constexpr char kCases[] = "tests/resources/cases";
constexpr size_t kCasesAtOnce = 8;

void RunCase(int jdk, const FieldCase& each, const Words& classpath, bool on_oldest_glibc = false) {
  Launch launch{
      .main = each.name,
      .arguments = {each.mode},
      .options = "",
      .flags = {"-XX:+UsePerfData", "-Dlibrary=" + PathOf("tests/resources/libframes.so")},
      .on_oldest_glibc = on_oldest_glibc,
      .classpath = classpath,
      .out = testing::HasSubstr("served"),
      .err = testing::_};
  // Under it, what a library allocates has no stack.
  if (each.Header("Kind") == "native" || each.name == "DroppedLater")
    launch.flags.push_back("-XX:-CheckJNICalls");
  each.ExpectTheVerdict(RunOn(jdk, launch).report);
}

void RunCases(int jdk, const std::set<std::string>& only = {}, bool on_oldest_glibc = false) {
  std::vector<FieldCase> cases = FieldCases(kCases);
  std::erase_if(cases, [&](const FieldCase& each) {
    return !only.empty() && (!only.contains(each.name) || each.mode == "fixed");
  });
  ForEachFieldCase(
      [&](const FieldCase& each) { RunCase(jdk, each, each.ClassPath(), on_oldest_glibc); }, cases,
      kCasesAtOnce);
}

TEST(Cases, EachGetsTheRightAnswer) { RunCases(HostJdk()); }

TEST(Cases, AreFoundThroughTheLibrariesOfJdk8) {
  RunCases(8, {"DeflaterKept", "DirectPerUpload", "DirectoryListing", "ExecutorPerCall", "JarsKept",
               "NettyUnreleased", "PluginReload", "SocketsLeased"});
}

TEST(Cases, AreFoundOnTheOldestGlibc) {
  RunCases(21,
           {"DeflaterKept", "DirectPerUpload", "DirectoryListing", "ExecutorPerCall", "JniUnfreed"},
           true);
}

TEST(Cases, OfTheNewestJdkAreFoundToo) {
  const std::string classes = classfile::NewFolder();
  const std::string folder = std::string(kCases) + "/newer";
  classfile::RunTool("javac",
                     {"-Xlint:all", "-Werror", "-d", classes, "tests/field/programs/Traffic.java",
                      folder + "/ArenaUnclosed.java", folder + "/StrongHiddenClasses.java",
                      folder + "/VirtualParked.java"},
                     25);
  std::vector<FieldCase> cases = FieldCases(folder);
  for (const FieldCase& each : FieldCases(kCases)) {
    const std::set<std::string> names = {"DeflaterKept", "DirectoryListing", "ExecutorPerCall",
                                         "PluginReload"};
    if (each.mode == "leak" && names.contains(each.name)) cases.push_back(each);
  }
  ForEachFieldCase(
      [&](const FieldCase& each) {
        RunCase(25, each, each.folder == folder ? Words{classes} : each.ClassPath());
      },
      cases, kCasesAtOnce);
}

Json Redeployed(const std::string& pin) {
  Words jars;
  for (const char* part : {"annotations-api", "api", "catalina", "coyote", "jaspic-api", "jni",
                           "juli", "servlet-api", "util", "util-scan"})
    jars.push_back(std::string("tomcat9-") + part);
  return RunOn(HostJdk(),
               {.main = "Redeploy",
                .arguments = {pin},
                .options = "",
                .flags = {"-Dwebapp=" + PathOf("tests/resources/programs/webapp.jar"),
                          "-Djava.util.logging.config.file=/dev/null"},
                .classpath = WithSystemJars("tests/resources/programs/programs.jar", jars),
                .out = testing::HasSubstr("served"),
                .err = testing::_})
      .report;
}

TEST(Tomcat, RedeployedTwentyTimesNamesThePinIfThereIsOne) {
  const std::string source = classfile::ReadFile("tests/resources/programs/webapp/Startup.java");
  const auto pinned = [&](const std::string& pin, const std::string& holder) {
    return FieldCase{"webapp.Startup", holder.empty() ? "fixed" : "leak",
                     source + "// Kind: class_loaders\n// Holder: " + holder + "\n// Pin: " + pin};
  };
  ForEachFieldCase(
      [](const FieldCase& each) { each.ExpectTheVerdict(Redeployed(each.Header("Pin"))); },
      {pinned("none", ""), pinned("hook", "ApplicationShutdownHooks.hooks"),
       pinned("thread", "Thread.contextClassLoader"), pinned("logging", ".handlers")},
      2);
}

}  // namespace
}  // namespace weft::jvm
