// The figures of sites, in every mode, against what the programs are known to do.

#include <thread>

#include "absl/strings/str_cat.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::_;

constexpr const char* kModes[] = {"track=count", "track=adaptive", "track=exact,indirect=off"};

TEST(Counting, ExplicitSitesAreExact) {
  for (const char* mode : kModes) ExpectCommentsOnEach({.main = "Basics", .options = mode});
}

TEST(Counting, ThreadsLoseNothing) {
  for (const char* mode : kModes) {
    const Launch launch = {.main = "Crowd", .options = mode};
    for (const int jdk : {Jdks().front(), Jdks().back()}) {
      ExpectComments(RunOn(jdk, launch), SourceOf(launch));
    }
  }
}

TEST(Counting, NorDoThreadsThatShareCounters) {
  ExpectCommentsOnEach({.main = "Throng",
                        .arguments = {absl::StrCat(std::thread::hardware_concurrency())},
                        .options = ""});
}

TEST(Counting, VirtualThreadsLoseNothing) {
  for (const char* mode : kModes) {
    ExpectCommentsOnEach({.main = "Virtual",
                          .options = mode,
                          .flags = {"-Djdk.virtualThreadScheduler.parallelism=4"},
                          .oldest_jdk = 21});
  }
}

void ExpectImplicitSites(Launch launch) {
  launch.main = "Implicit";
  launch.out = _;
  RunOnEach(launch, [&](const Outcome& outcome) {
    ExpectComments(outcome, SourceOf(launch));
    EXPECT_EQ(Sum(outcome, {.method = "distinctNumerals", .kind = "concat"}, "allocated"),
              Printed(outcome, "numerals"));
  });
}

TEST(Counting, ImplicitSitesCountOnlyNewObjects) {
  for (const char* mode : {"track=count", "track=adaptive"}) {
    ExpectImplicitSites({.options = mode});
    ExpectImplicitSites(
        {.options = mode, .oldest_jdk = 11, .classpath = {"tests/jvm/programs/programs11.jar"}});
  }
}

TEST(Counting, ImplicitSitesAreNotIndirectToo) {
  for (const char* mode : {"track=exact,indirect=exact", "track=count,indirect=exact"}) {
    ExpectImplicitSites({.options = mode});
  }
}

TEST(Counting, AWiderCacheOfBoxesIsRespected) {
  const Outcome outcome =
      RunOn(HostJdk(), {.main = "Implicit", .flags = {"-XX:AutoBoxCacheMax=999"}, .out = _});
  EXPECT_EQ(Sum(outcome, {.method = "boxes", .type = "Integer"}, "allocated"), 2000);
}

// As two web applications may have, with two versions of a library.
TEST(Counting, OneClassFileMayMakeObjectsOfTwoSizes) {
  Words folders;
  for (const char* fields : {"", "long a, b, c, d;"}) {
    const std::string folder = folders.emplace_back(classfile::NewFolder());
    classfile::RunTool(
        "javac",
        {"-J-XX:TieredStopAtLevel=1",
         classfile::WriteFile(folder + "/Part.java", absl::StrCat("class Part {", fields, "}")),
         classfile::WriteFile(folder + "/Job.java",
                              "public class Job implements Runnable { Object part; public void "
                              "run() { part = new Part(); } }")});
  }
  for (const int each : {100, 100'000}) {
    const Outcome outcome = RunOn(
        HostJdk(),
        {.main = "Jobs", .arguments = {absl::StrCat(each), folders[0], folders[1]}, .options = ""});
    const int64_t error = Sum(outcome, {.in = "Job", .kind = "new"}, "allocated_bytes_error");
    EXPECT_LE(
        std::abs(Sum(outcome, {.in = "Job", .kind = "new"}, "allocated_bytes") - each * (16 + 48)),
        error);
    if (each == 100) {
      EXPECT_EQ(error, 0);
    }
  }
}

}  // namespace
}  // namespace weft::jvm
