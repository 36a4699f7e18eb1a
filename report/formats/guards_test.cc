// How a run's guards are stored and shown, in each format but HTML and pprof.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "absl/strings/str_split.h"
#include "capture/file/capture_file.h"
#include "capture/file/capture_reader.h"
#include "report/formats/data_report.h"
#include "report/formats/sarif_report.h"
#include "report/formats/text_report.h"
#include "report/merge/merge.h"
#include "report/testing/test_captures.h"

namespace weft {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Capture Guarded() { return ReadCapture("capture/testdata/guards.json").value(); }

Capture AlsoTracked() {
  Capture capture = ReadCapture("capture/testdata/version1.json").value();
  capture.guards = Guarded().guards;
  return capture;
}

TEST(Guards, SurviveTheCaptureFile) {
  const GuardResults guards = ParseCapture(CaptureJson(Guarded())).value().guards;
  EXPECT_EQ(guards.rules.at(0).fix, "Connect first.");
  EXPECT_EQ(guards.removed, 3);
  EXPECT_EQ(guards.violations.at(0).set_by.value_or(ViolationStep()).text, "close() set open");
  EXPECT_EQ(guards.violations.at(0).stack.size(), 2);
  EXPECT_FALSE(guards.violations.at(1).set_by.has_value());
}

TEST(Guards, WithoutTrackingNothingIsSaidOfMemory) {
  EXPECT_EQ(TextSummary(Merged({Guarded()})), R"(2 violations found.
1. a.B:60 breaks channel: send() needs open (5 times)
2. Code at an unknown place breaks channel: dropped while open
Guards: 1 rule, 12 guards woven, 3 more proved needless.
)");
  const std::string text = TextReport(Merged({Guarded()}), 20) + SarifReport(Merged({Guarded()}));
  for (const char* word : {"leak", "alloc", "site"}) EXPECT_EQ(text.find(word), text.npos) << word;
}

TEST(Guards, ComeAfterLeaksAsOnThePageAndOtherwiseFirst) {
  Report report = Merged({AlsoTracked()});
  for (const std::string& text : {TextReport(report, 20), TextSummary(report)})
    EXPECT_THAT(text, testing::ContainsRegex("^1 leak found.*\n2 violations found.*\nAllocated"));
  report.leaks.clear();
  for (const std::string& text : {TextReport(report, 20), TextSummary(report)})
    EXPECT_THAT(text, AllOf(StartsWith("2 violations found."), HasSubstr("\nNo leak found.")));
}

TEST(Guards, ShareASarifLogWithLeaks) {
  const Json run = Json::parse(SarifReport(Merged({AlsoTracked()})))["runs"][0];
  ASSERT_EQ(run["results"].size(), 3);
  const int rule = run["results"][1]["ruleIndex"];
  EXPECT_EQ(run["tool"]["driver"]["rules"][rule]["id"], "channel");
}

TEST(Guards, AdmitThatTheyMatchedNothing) {
  Capture capture = Guarded();
  capture.guards = {.rules = capture.guards.rules};
  EXPECT_THAT(TextSummary(Merged({capture})), HasSubstr("so nothing was checked"));
}

TEST(Guards, AddUpInJson) {
  const Json json = Json::parse(JsonReport(Merged({Guarded(), AlsoTracked()})));
  EXPECT_EQ(json["violations"][0]["count"], 10);
  EXPECT_EQ(json["violations"][1]["class"], nullptr);
  EXPECT_EQ(json["guards"]["woven"], 24);
  EXPECT_EQ(json["guards"]["rules"].size(), 1);
}

TEST(Guards, OnlyAppendToTheCsv) {
  Capture plain = AlsoTracked();
  plain.guards = {};
  const std::vector<std::string> before = absl::StrSplit(CsvReport(Merged({plain})), '\n');
  const std::vector<std::string> after = absl::StrSplit(CsvReport(Merged({AlsoTracked()})), '\n');
  ASSERT_EQ(after.size(), before.size() + 2);
  EXPECT_EQ(after[0], before[0] + ",rule,message,found,certainty,count");
  EXPECT_EQ(after[1], before[1] + ",,,,,");
  EXPECT_EQ(after[4],
            "a.B,send,,,60,violation,,0,0,0,0,0,0,0,false,0,0,0,0,,,,,,,"
            "channel,send() needs open,runtime,certain,5");
}

}  // namespace
}  // namespace weft
