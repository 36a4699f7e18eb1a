// Findings without any capture, as a static check has them.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/testing/test_files.h"
#include "report/source/source_lines.h"
#include "report/violations/violations_json.h"
#include "report/violations/violations_sarif.h"
#include "report/violations/violations_text.h"

namespace weft {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::Field;
using enum Violation::Found;

const RuleSummary kChannel = {"channel", "c.toml:1", "It is gone.", "Open it."};

Violation Seen(int line, int64_t count) {
  return {.rule = "channel",
          .place = {"a.B", "send", line},
          .message = "not open",
          .count = count,
          .stack = {{"a.B", "send", line}, {"a.Main", "main", std::nullopt}},
          .set_by = ViolationStep{{"a.B", "stop", 2}, "close() set open"}};
}

Violation Suspected(int line) {
  return {.rule = "channel",
          .place = {"a.B", "send", line},
          .message = "not open",
          .found = kStatic,
          .certain = false,
          .path = {{{"a.B", "send", 2}, "close() is called"}}};
}

Findings Both() { return {.rules = {kChannel}, .violations = {Seen(3, 1200), Suspected(9)}}; }

TEST(Findings, CountsAddAcrossJvms) {
  Violation nowhere = Seen(0, 99);
  nowhere.place = {};
  Findings findings;
  AddRunFindings({.rules = {kChannel}, .violations = {nowhere, Seen(3, 2), Seen(4, 3)}}, findings);
  AddRunFindings({.rules = {kChannel, {"other"}}, .violations = {Seen(3, 5)}}, findings);
  EXPECT_EQ(findings.rules.size(), 2);
  EXPECT_EQ(BriefViolationsText(findings, 3), R"(3 violations found.
1. a.B:3 breaks channel: not open (7 times)
2. a.B:4 breaks channel: not open (3 times)
3. Code at an unknown place breaks channel: not open (99 times)
)");
}

TEST(Findings, TheSameRuleAndPlaceIsFoundByBoth) {
  Violation proved = Suspected(3);
  proved.rule = "other";
  proved.certain = true;
  Findings findings = {.violations = {Seen(3, 2), Seen(4, 1)}};
  AddStaticFindings({kChannel}, {Suspected(9), Suspected(3), proved}, findings);
  EXPECT_THAT(findings.violations,
              ElementsAre(Field(&Violation::found, kBoth), Field(&Violation::found, kRuntime),
                          Field(&Violation::rule, "other"), Field(&Violation::certain, false)));
  EXPECT_TRUE(findings.violations[0].certain);
  EXPECT_EQ(findings.violations[0].count, 2);
  EXPECT_EQ(findings.violations[0].path.size(), 1);
}

TEST(ViolationsText, ExplainsARuleOnceAndCountsOnlyWhatRan) {
  Findings findings = Both();
  const std::string file = WriteTestFile("B.java", "package a;\n\n    channel.send(1);\n");
  ASSERT_TRUE(AddSourceLines({file}, findings).ok());
  EXPECT_EQ(findings.FileOf("a.B"), file);
  EXPECT_EQ(ViolationsText(findings, 20), R"(2 violations found: 1 certain, 1 possible.

1. a.B:3 breaks channel: not open
     channel.send(1);
   Seen 1,200 times at run time.
   Earlier, at a.B:2, close() set open.
   Call stack of the first:
     a.B.send:3
     a.Main.main
   Why: It is gone.
   Fix: Open it.
   Rule: c.toml:1

2. a.B:9 may break channel: not open
   Found by static analysis.
   Path:
     a.B:2: close() is called
)");
}

TEST(ViolationsJson, HasTheFixedKeys) {
  const Json json = Json::parse(ViolationsJson(Both(), {{"a.Huge", "", "too long"}}, {}));
  EXPECT_EQ(json["violations"], Json::parse(R"json([
      {"rule": "channel", "class": "a.B", "method": "send", "line": 3, "message": "not open",
       "found": "runtime", "certainty": "certain", "count": 1200, "source": null, "path": [],
       "set_by": {"class": "a.B", "method": "stop", "line": 2, "text": "close() set open"},
       "stack": [{"class": "a.B", "method": "send", "line": 3},
                 {"class": "a.Main", "method": "main", "line": null}]},
      {"rule": "channel", "class": "a.B", "method": "send", "line": 9, "message": "not open",
       "found": "static", "certainty": "possible", "source": null, "set_by": null, "stack": [],
       "path": [{"class": "a.B", "method": "send", "line": 2, "text": "close() is called"}]}
      ])json"));
  EXPECT_EQ(json["rules"][0]["fix"], "Open it.");
  EXPECT_EQ(json["skipped"][0]["class"], "a.Huge");
}

TEST(ViolationsSarif, HasOneRuleForEachNameAndAFlowForEachPath) {
  Findings findings = Both();
  findings.rules = {{"other"}, kChannel, kChannel};
  findings.violations.push_back({.rule = "other", .message = "dropped", .count = 1});
  findings.source_files["a.B"] = "B.kt";
  WriteTestFile(".git", "");
  WriteTestFile("pom.xml", "");
  Json run = Json::parse(ViolationsSarif(findings, {}, {}, TestPath("")))["runs"][0];
  ASSERT_EQ(run["tool"]["driver"]["rules"].size(), 2);
  EXPECT_EQ(run["tool"]["driver"]["rules"][1]["help"]["text"],
            "It is gone.\n\nFix: Open it.\n\nRule: c.toml:1");
  Json& results = run["results"];
  EXPECT_EQ(results[0]["ruleIndex"], 1);
  EXPECT_EQ(results[0]["occurrenceCount"], 1200);
  EXPECT_EQ(results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a/B.kt");
  EXPECT_NE(results[0]["partialFingerprints"], results[1]["partialFingerprints"]);
  EXPECT_EQ(results[1]["level"], "warning");
  EXPECT_FALSE(results[1].contains("occurrenceCount"));
  Json& flow = results[1]["codeFlows"][0]["threadFlows"][0]["locations"];
  EXPECT_EQ(flow[0]["location"]["message"]["text"], "close() is called");
  EXPECT_EQ(flow[1]["location"]["physicalLocation"]["region"]["startLine"], 9);
  EXPECT_EQ(results[2]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "pom.xml");
  for (const char* text : {"shortDescription", "fullDescription", "help"}) {
    EXPECT_THAT(run["tool"]["driver"]["rules"][0][text].value("text", ""),
                testing::HasSubstr("other"));
  }
}

}  // namespace
}  // namespace weft
