// Metrics from weft report and from the agent, with Prometheus's own checker as the judge.

#include "report/metrics/metrics.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "absl/strings/str_split.h"
#include "capture/file/capture_file.h"
#include "capture/file/capture_reader.h"
#include "classfile/testing/jdks.h"
#include "tests/cli/test_service.h"

namespace weft {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string Promtool() { return QuoteWord(classfile::Installed("prometheus/usr/bin/promtool")); }

void ExpectValid(const std::string& text) {
  const Outcome checked =
      Shell(absl::StrCat(Promtool(), " check metrics <", QuoteWord(WriteTestFile("text", text))));
  EXPECT_EQ(checked.status, 0) << checked.err << text;
  std::set<std::string_view> series;
  for (const std::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty()))
    EXPECT_TRUE(series.insert(line.substr(0, line.rfind(' '))).second) << line;
}

// Beside its leak on the heap, each of `kinds` lines leaks descriptors of a kind of its own.
Capture WithDescriptors(int kinds) {
  Capture capture = ReadCapture("capture/testdata/version2.json").value();
  ResourceSeries& series = capture.resources.emplace();
  for (int i = 0; i < kinds; ++i) {
    series.sources.push_back({.resource = Resource::kDescriptors,
                              .kind = absl::StrCat("kind ", i),
                              .frames = {{"java.net.Socket", "<init>", 1},
                                         {"Backlog", absl::StrCat("open", i), 100 + i}}});
  }
  for (const Snapshot& snapshot : capture.heap.snapshots) {
    ResourceReading& reading =
        series.readings.emplace_back(ResourceReading{snapshot.reason, snapshot.at, true});
    for (int i = 0; i < kinds; ++i)
      reading.holdings.push_back(
          {.source = i, .amount = snapshot.at.work_ms, .pieces = snapshot.at.work_ms});
  }
  series.footprints = {{.resident = 900, .heap = 500, .stacks = 100}};
  series.limits = {{LimitKind::kDescriptors, "ulimit -n", 1'000'000, 30},
                   {LimitKind::kMemory, "the machine's memory", int64_t{1} << 40, 900}};
  return capture;
}

std::string TextOf(const Capture& capture) { return PrometheusText({&capture, 1}); }

int CountSeries(std::string_view text, std::string_view start) {
  int count = 0;
  for (const std::string_view line : absl::StrSplit(text, '\n')) count += line.starts_with(start);
  return count;
}

TEST(Metrics, HaveVerdictsHoldersResourcesAndCost) {
  const std::string text = TextOf(WithDescriptors(1));
  ExpectValid(text);
  for (const char* series :
       {R"(weft_judged\{[^}]*\} 1)", R"(weft_leaks\{[^}]*"heap"\} 1)",
        R"(weft_leaks\{[^}]*"threads"\} 0)",
        R"(weft_leak_time_left_seconds\{[^}]*holder="Backlog.writer",line="Backlog:17"\} [1-9])",
        R"(weft_leak_growth_entries_per_second\{[^}]*line="Backlog:100"\} [1-9])",
        R"(weft_holder_retained_bytes\{[^}]*"Backlog.writer"\} [1-9])",
        R"(weft_resource_objects\{[^}]*"descriptors",kind="kind 0"\} [1-9])",
        R"(weft_limit_bytes\{[^}]*"memory"\} 1099511627776)",
        R"(weft_resident_bytes\{[^}]*"unexplained"\} 300)",
        R"(weft_censuses_total\{[^}]*\} [1-9])"}) {
    EXPECT_THAT(text, ContainsRegex(series));
  }
}

TEST(Metrics, AreBoundedInNumber) {
  const std::string text = TextOf(WithDescriptors(40));
  ExpectValid(text);
  EXPECT_THAT(text, HasSubstr("resource=\"descriptors\"} 40\n"));
  EXPECT_EQ(CountSeries(text, "weft_leak_info"), 10);
  EXPECT_EQ(CountSeries(text, "weft_resource_objects"), 8);
}

TEST(Metrics, KeepNamesAsText) {
  Capture capture = WithDescriptors(1);
  capture.main = "a\"} 1\nweft_forged{b=\"\\\xff\x1b";
  capture.jvm = "x";
  for (int i = 0; i < 1000; ++i) capture.jvm += "é\\";
  const std::string text = TextOf(capture);
  ExpectValid(text);
  EXPECT_THAT(text, AllOf(Not(HasSubstr("\nweft_forged")), Not(HasSubstr("\x1b"))));
  for (const std::string_view line : absl::StrSplit(text, '\n')) EXPECT_LT(line.size(), 500);
}

TEST(Metrics, GiveEachJvmItsOwnVerdict) {
  Capture capture = WithDescriptors(0);
  for (const int later : {0, 1}) {
    capture.start_time_ms += later;
    ASSERT_TRUE(WriteCapture(capture, TestPath("out")).ok());
  }
  const Outcome outcome =
      Shell("weft report out -o all.prom --fail-on leak; echo $? >&2; cat all.prom");
  ExpectValid(outcome.out);
  EXPECT_THAT(outcome.err, testing::EndsWith("\n1\n"));
  EXPECT_EQ(CountSeries(outcome.out, "weft_leak_info"), 2);
}

TEST(Metrics, AdmitThatARunWasNotJudged) {
  const std::string text = TextOf({.track = Track::kCount});
  ExpectValid(text);
  EXPECT_THAT(text, ContainsRegex(R"(weft_judged\{[^}]*\} 0)"));
}

TEST(AlertRules, PassTheirTestsAndUseOnlyRealMetrics) {
  const Outcome outcome = Shell(absl::StrCat(
      "set -e; ", Promtool(), " check rules ", Absolute("examples/prometheus/alerts.yml"), " >&2; ",
      Promtool(), " test rules ", Absolute("examples/prometheus/alerts_test.yml"),
      " >&2; grep -o 'weft_[a-z_]*' ", Absolute("examples/prometheus/alerts.yml")));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::string text = TextOf(WithDescriptors(0));
  for (const std::string_view name : absl::StrSplit(outcome.out, '\n', absl::SkipEmpty()))
    EXPECT_GT(CountSeries(text, absl::StrCat(name, "{")), 0) << name;
}

TEST(MetricsFile, IsWhatReportPrintsAndLastsAsLongAsTheWatch) {
  const Outcome outcome = WithServices(R"(
      umask 077; serve "$JAVA" "$NATIVE=interval=off"; weft dump $PID >/dev/null
      weft report weft-out --format prometheus | tee saved | cmp - weft-out/metrics-$PID-*.prom
      stat -c %a weft-out weft-out/*.json weft-out/*.prom
      weft detach $PID >/dev/null; ls weft-out | grep -c prom
      weft attach $PID >/dev/null; ls weft-out | grep -c prom
      finish; ls -R weft-out | grep -c prom)");
  EXPECT_EQ(outcome.out, "700\n600\n644\n0\n1\n0\n") << outcome.err;
  ExpectValid(ReadTextFile(TestPath("saved"), 1).value());
}

TEST(MetricsFile, OfAKilledJvmStaysUntilTheNextStarts) {
  const Outcome outcome = WithServices(R"(
      killed() {
        serve "$JAVA" "$NATIVE=interval=1s,run=service"
        await '[ -s weft-out/metrics-$PID-*.prom ]'; kill -9 $PID; finish
        ls -R weft-out | grep -c prom
      }
      killed; killed; weft run -- true; ls -R weft-out | grep -c prom)");
  EXPECT_EQ(outcome.out, "1\n1\n0\n") << outcome.err;
}

TEST(MetricsFile, ThatCannotBeWrittenCostsOneLineAndNoCapture) {
  const Outcome outcome = WithServices(R"(
      serve "$JAVA" "$NATIVE=interval=off" 2>told; weft dump $PID >/dev/null
      file=$(ls weft-out/*.prom); rm $file; mkdir $file
      for i in 1 2; do weft dump $PID | grep -c Captured; done
      finish; grep -c 'no metrics were written' told)");
  EXPECT_EQ(outcome.out, "1\n1\n1\n") << outcome.err;
}

}  // namespace
}  // namespace weft
