#include "cli/report/report_command.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/testing/test_files.h"
#include "capture/file/capture_file.h"
#include "capture/file/capture_reader.h"

namespace weft {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr char kLeaking[] = "capture/testdata/version1.json";

std::string Written(const std::string& name) {
  const std::string path = testing::TempDir() + "/" + name;
  EXPECT_EQ(RunReport({.inputs = {kLeaking}, .output = path}).value(), 0);
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

// The exit status, and then stderr.
std::string Gated(const std::vector<Capture>& jvms, const std::string& finding = "leak") {
  const std::string folder = TestPath("out");
  std::filesystem::remove_all(folder);
  for (const Capture& jvm : jvms) EXPECT_TRUE(WriteCapture(jvm, folder).ok());
  testing::internal::CaptureStderr();
  const int status =
      RunReport({.inputs = {folder}, .output = folder + ".txt", .fail_on = {finding}}).value();
  return std::to_string(status) + testing::internal::GetCapturedStderr();
}

// It was judged and has no leak. One of its methods was too long for probes.
Capture CleanJvm(int64_t pid = 1) {
  Capture capture = ReadCapture(kLeaking).value();
  capture.pid = pid;
  capture.leak_search.emplace();
  return capture;
}

auto IsBlind(const std::string& why) { return testing::AllOf(StartsWith("2"), HasSubstr(why)); }

TEST(ReportCommand, TakesTheFormatFromTheExtension) {
  EXPECT_THAT(Written("r.html"), StartsWith("<!DOCTYPE html>"));
  EXPECT_THAT(Written("r.sarif"), HasSubstr(R"("version": "2.1.0")"));
  EXPECT_THAT(Written("r.pprof"), StartsWith("\x1f\x8b"));
}

TEST(ReportCommand, FailsOnALeakAndPassesOnlyIfEachJvmInScopeWasJudged) {
  EXPECT_EQ(Gated({ReadCapture(kLeaking).value()}), "1weft: --fail-on leak: 1 leak found.\n");
  EXPECT_EQ(Gated({CleanJvm()}), "0");
  Capture brief = CleanJvm(2);
  brief.leak_search = {.not_judged = "it was brief"};
  EXPECT_THAT(Gated({CleanJvm(), brief}),
              IsBlind("process 2 (a.Shop) was not judged: it was brief"));
  // A tool that only loaded classes in scope neither fails a run nor vouches for one.
  Capture tool = CleanJvm(3);
  for (Capture* idle : {&brief, &tool}) {
    idle->rows = {};
    idle->skipped = {};
  }
  EXPECT_EQ(Gated({CleanJvm(), brief}), "0");
  EXPECT_THAT(Gated({tool}), IsBlind("code in scope"));
}

TEST(ReportCommand, DoesNotPassAFolderThatHoldsSeveralRuns) {
  Capture later = CleanJvm(2);
  later.start_time_ms += 60'000;
  later.run = {.since_ms = later.start_time_ms};
  EXPECT_THAT(Gated({ReadCapture(kLeaking).value(), later}), IsBlind("a folder of its own"));
}

TEST(ReportCommand, DoesNotPassWhatWasNotWatchedForLeaks) {
  Capture jvm = CleanJvm();
  jvm.track = Track::kCount;
  EXPECT_THAT(Gated({jvm}), IsBlind("track count"));
  jvm = CleanJvm();
  jvm.reason = "periodic";
  EXPECT_THAT(Gated({jvm}), IsBlind("left no last capture"));
  jvm = CleanJvm();
  jvm.skipped.push_back({"a.New", "", "its version is too new"});
  EXPECT_THAT(Gated({jvm}), IsBlind("such as a.New: its version is too new"));
}

TEST(ReportCommand, FailsOnAViolationAndPassesOnlyIfGuardsSawEveryCall) {
  Capture jvm = ReadCapture("capture/testdata/guards.json").value();
  EXPECT_EQ(Gated({jvm}, "violation"), "1weft: --fail-on violation: 2 violations found.\n");
  EXPECT_THAT(Gated({CleanJvm()}, "violation"), IsBlind("had no guards"));
  jvm.guards.violations = {};
  EXPECT_THAT(Gated({jvm}, "violation"), IsBlind("does not say what its guards missed"));
  jvm.coverage.emplace();
  EXPECT_EQ(Gated({jvm}, "violation"), "0");
  jvm.coverage = {.attached = true};
  EXPECT_THAT(Gated({jvm}, "violation"), IsBlind("was attached to"));
  jvm.coverage = {.lost_states = true};
  EXPECT_THAT(Gated({jvm}, "violation"), IsBlind("out of memory"));
  jvm.coverage = {.unapplied_rules = std::vector<std::string>{"Door"}};
  EXPECT_THAT(Gated({jvm}, "violation"), IsBlind("do not fit its classes: Door"));
}

TEST(ReportCommand, RefusesAnUnknownCondition) {
  EXPECT_THAT(RunReport({.inputs = {kLeaking}, .fail_on = {"leek"}}).status().message(),
              HasSubstr("--fail-on"));
}

}  // namespace
}  // namespace weft
