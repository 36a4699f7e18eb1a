#include "cli/report_command.h"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "capture/capture_file.h"
#include "capture/capture_reader.h"

namespace weft {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr char kLeaking[] = "capture/testdata/version1.json";

std::string Written(const std::string& name) {
  const std::string path = testing::TempDir() + "/" + name;
  EXPECT_EQ(RunReport({.input = kLeaking, .output = path}).value(), 0);
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

// The exit status, and then stderr.
std::string LeakFailure(const LeakSearch& search) {
  Capture capture = ReadCapture(kLeaking).value();
  capture.leak_search = search;
  const std::string input = WriteCapture(capture, testing::TempDir()).value();
  testing::internal::CaptureStderr();
  const int status =
      RunReport({.input = input, .output = input + ".txt", .fail_on = {"leak"}}).value();
  return std::to_string(status) + testing::internal::GetCapturedStderr();
}

TEST(ReportCommand, TakesTheFormatFromTheExtension) {
  EXPECT_THAT(Written("r.html"), StartsWith("<!DOCTYPE html>"));
  EXPECT_THAT(Written("r.sarif"), HasSubstr(R"("version": "2.1.0")"));
  EXPECT_THAT(Written("r.pprof"), StartsWith("\x1f\x8b"));
}

TEST(ReportCommand, FailsOnALeakAndAdmitsWhenItCannotTell) {
  EXPECT_EQ(LeakFailure(ReadCapture(kLeaking).value().leak_search.value()),
            "1weft: --fail-on leak: 1 leak found.\n");
  EXPECT_EQ(LeakFailure({}), "0");
  EXPECT_EQ(LeakFailure({.not_judged = "it was brief"}),
            "0weft: --fail-on leak: Not judged for leaks: it was brief.\n");
}

TEST(ReportCommand, FailsOnAViolationAndAdmitsWhenThereWereNoGuards) {
  const auto outcome = [](const char* input) {
    testing::internal::CaptureStderr();
    const std::string output = testing::TempDir() + "/violations.txt";
    const int status =
        RunReport({.input = input, .output = output, .fail_on = {"violation"}}).value();
    return std::to_string(status) + testing::internal::GetCapturedStderr();
  };
  EXPECT_EQ(outcome("capture/testdata/guards.json"),
            "1weft: --fail-on violation: 2 violations found.\n");
  EXPECT_EQ(outcome(kLeaking), "0weft: --fail-on violation: No guards were run.\n");
}

TEST(ReportCommand, RefusesAnUnknownCondition) {
  EXPECT_THAT(RunReport({.input = kLeaking, .fail_on = {"leek"}}).status().message(),
              HasSubstr("--fail-on"));
}

}  // namespace
}  // namespace weft
