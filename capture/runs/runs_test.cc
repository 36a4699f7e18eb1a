#include "capture/runs/runs.h"

#include <gmock/gmock.h>

#include <set>

#include "absl/strings/str_join.h"
#include "base/testing/test_files.h"
#include "capture/file/capture_file.h"

namespace weft {
namespace {

// Each JVM's id is the time of its start.
void LeaveJvm(int64_t start, int64_t end, std::optional<RunTies> run) {
  if (run && run->since_ms == 0) run->since_ms = start;
  ASSERT_TRUE(WriteCapture({.pid = start,
                            .start_time_ms = start,
                            .uptime_ms = end - start,
                            .run = run,
                            .main = R"("id":"x")",
                            .reason = "exit"},
                           TestPath("out"))
                  .ok());
}

std::string RunsLeft() {
  std::vector<std::string> runs;
  for (const RunFiles& run : GroupIntoRuns(ListJvmFiles(TestPath("out")).value())) {
    std::set<int64_t> ids;
    for (const JvmFile& file : run) ids.insert(file.pid);
    runs.push_back(absl::StrJoin(ids, " "));
  }
  return absl::StrJoin(runs, " | ");
}

TEST(Runs, JvmsThatRanAloneAreOneRunOnlyIfTheyOverlap) {
  LeaveJvm(10, 19, RunTies{});
  LeaveJvm(20, 50, RunTies{});
  LeaveJvm(30, 35, RunTies{});
  LeaveJvm(45, 60, RunTies{});
  LeaveJvm(70, 71, RunTies{});
  LeaveJvm(80, 90, RunTies{.since_ms = 70});  // It saw that one outlive its capture.
  EXPECT_EQ(RunsLeft(), "10 | 20 30 45 | 70 80");
}

TEST(Runs, ALauncherKeepsItsJvmsAndThoseBetweenThemTogether) {
  LeaveJvm(10, 11, RunTies{.id = "a"});
  LeaveJvm(20, 21, RunTies{.id = "b"});
  LeaveJvm(30, 31, RunTies{});
  LeaveJvm(40, 41, RunTies{.id = "b"});
  LeaveJvm(50, 51, RunTies{.under = "b"});
  LeaveJvm(60, 61, RunTies{.under = "server"});
  LeaveJvm(70, 71, RunTies{.under = "server"});
  EXPECT_EQ(RunsLeft(), "10 | 20 30 40 50 | 60 | 70");
}

TEST(Runs, CapturesOfEarlierReleasesStayWhole) {
  LeaveJvm(10, 11, std::nullopt);
  LeaveJvm(20, 21, std::nullopt);
  LeaveJvm(30, 31, RunTies{});
  EXPECT_EQ(RunsLeft(), "10 20 | 30");
}

TEST(Runs, APendingFileHasItsTiesAndADamagedCaptureIsNeverPassedOver) {
  WriteTestFile("out/capture-5-5.json", "");
  LeaveJvm(10, 11, RunTies{});
  WriteTestFile("out/" + PendingName(20, 20, {.id = "a"}), "");
  WriteTestFile("out/" + PendingName(25, 25, {.id = "a"}), "not Weft's");
  LeaveJvm(30, 31, RunTies{.id = "a"});
  EXPECT_EQ(RunsLeft(), "10 | 5 20 30");
}

}  // namespace
}  // namespace weft
