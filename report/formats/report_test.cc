// From captures and metadata to what is printed.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "absl/strings/str_split.h"
#include "capture/file/capture_reader.h"
#include "report/formats/data_report.h"
#include "report/formats/text_report.h"
#include "report/merge/join.h"
#include "report/merge/merge.h"
#include "report/testing/test_captures.h"
#include "report/words/figures.h"

namespace weft {
namespace {

using Json = nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Capture CountedOnly() {
  Capture capture = Sample();
  capture.pid = 1;
  capture.track = Track::kCount;
  capture.rows.resize(1);
  return capture;
}

Metadata SampleMetadata() {
  const Site put = {"put", "(I)V", 4, 48, SiteKind::kNew, "a.Item", Escape::kStored, "a.B.CACHE"};
  const Site read = {"read", "()V", 2, 60, SiteKind::kArray, "byte[]", Escape::kNone};
  const Site idle = {"<clinit>", "()V", 0, 70, SiteKind::kNew, "a.Oops", Escape::kReturned};
  return {.classes = {{"a.B", "1", "B.java", {put, read, idle}},
                      {"a.Huge", "2", "", {idle}},
                      {"a.Quiet", "3", "", {idle}},
                      {"a.Unloaded", "4", "", {idle}},
                      {"b.Outside", "5", "", {idle}}}};
}

Report Joined(const Metadata& metadata) {
  Report report = Merged({Sample()});
  JoinMetadata(metadata, report);
  return report;
}

TEST(Merge, SumsTheJvmsInAnyOrder) {
  Capture other = Sample();
  other.pid = 1;
  other.injections[1].matched = true;
  other.generations = {{0, 0}, {1, 1}, {2, 2}};
  const Report report = Merged({Sample(), other});
  EXPECT_EQ(JsonReport(report), JsonReport(Merged({other, Sample()})));
  const Json json = Json::parse(JsonReport(report));
  ASSERT_EQ(json["sites"].size(), 3);
  EXPECT_EQ(json["sites"][0]["live"], 600);
  EXPECT_EQ(json["sites"][0]["generations"], Json::parse(R"([
      {"generation": 0, "allocated": 600, "freed": 100, "survivors": 200},
      {"generation": 0, "last_generation": 1, "allocated": 600, "freed": 100, "survivors": 200},
      {"generation": 2, "allocated": 600, "freed": 1000, "survivors": 200}])"));
  EXPECT_EQ(json["sites"][1]["live_error"], 71);
  EXPECT_EQ(json["total"]["allocated"], 13800);
  EXPECT_EQ(json["injections"][1]["matched"], true);
  EXPECT_EQ(json["skipped"].size(), 1);
  EXPECT_EQ(json["notes"].size(), 1);
}

TEST(Merge, LivenessIsUnknownWhereOneJvmOnlyCounted) {
  const Json json = Json::parse(JsonReport(Merged({Sample(), CountedOnly()})));
  EXPECT_EQ(json["sites"][0]["live"], 300);
  EXPECT_EQ(json["sites"][2]["allocated"], 10000);
  for (const char* key : {"freed", "live", "live_bytes"}) {
    EXPECT_TRUE(json["sites"][2].at(key).is_null()) << key;
    EXPECT_TRUE(json["total"].at(key).is_null()) << key;
  }
  EXPECT_TRUE(json["sites"][2]["generations"][0].at("survivors").is_null());
}

TEST(Merge, SaysWhenLiveMayIncludeGarbage) {
  Capture capture = Sample();
  capture.collected = false;
  EXPECT_THAT(Merged({capture}).notes, Contains(HasSubstr("may include garbage")));
}

TEST(Merge, RefusesFiguresThatWouldOverflow) {
  EXPECT_FALSE(MergeCaptures({{.rows = std::vector(2000, Row{.live = int64_t{1} << 53})}}).ok());
}

TEST(Join, AddsOnlyTheIdleSitesThatWereWatched) {
  const Report report = Joined(SampleMetadata());
  const Json sites = Json::parse(JsonReport(report))["sites"];
  ASSERT_EQ(sites.size(), 5);
  EXPECT_EQ(sites[0]["stored_in"], "a.B.CACHE");
  EXPECT_TRUE(sites[1].at("escape").is_null());
  EXPECT_EQ(sites[3]["line"], 70);
  EXPECT_EQ(sites[3]["allocated"], 0);
  EXPECT_EQ(sites[3]["escape"], "returned");
  EXPECT_EQ(sites[4]["class"], "a.Unloaded");
  EXPECT_THAT(report.notes, Contains(HasSubstr("3 sites of the metadata")));
}

TEST(Join, DoesNotApplyStaleMetadata) {
  Metadata metadata = SampleMetadata();
  metadata.classes.resize(1);
  metadata.classes[0].sites[1].line = 61;
  const Report stale = Joined(metadata);
  EXPECT_EQ(stale.entries.size(), 3);
  EXPECT_FALSE(stale.entries[0].site);
  EXPECT_THAT(stale.notes, Contains(HasSubstr("differs from the program in 1 class")));

  metadata.classes.push_back(SampleMetadata().classes[0]);
  EXPECT_EQ(Joined(metadata).entries.size(), 4);
}

TEST(Join, MatchesSitesReadFromSourceByLine) {
  const Site site = {.line = 48, .type = "a.Item", .source = SourceSpan{"B.java", 9, "new Item()"}};
  const Report report = Joined({.classes = {{.name = "a.B", .sites = {site}}}});
  EXPECT_EQ(report.entries.size(), 3);
  EXPECT_EQ(report.entries[0].source.value().text, "new Item()");
}

TEST(JsonReport, NamesItsFormat) {
  const Json json = Json::parse(JsonReport(Merged({Sample()})));
  EXPECT_EQ(json["format"], "weft-report");
  EXPECT_EQ(json["version"], 1);
}

TEST(CsvReport, KeepsTextAsTextAndUnknownsEmpty) {
  Report report = Merged({CountedOnly()});
  report.entries[0].row.method = "=cmd()";
  report.entries[0].source = {"B.java", 3, "f(\"a\", b)"};
  const std::vector<std::string> lines = absl::StrSplit(CsvReport(report), '\n');
  EXPECT_THAT(lines,
              ElementsAre("class,method,descriptor,bci,line,kind,type,allocated,allocated_bytes,"
                          "freed,live,live_bytes,injected,injected_bytes,estimated,allocated_error,"
                          "allocated_bytes_error,live_error,live_bytes_error,escape,stored_in,file,"
                          "column,source,injected_as",
                          "a.B,'=cmd(),()V,2,60,array,byte[],5000,5200000,,,,0,0,false,0,0,,,,,"
                          "B.java,3,\"f(\"\"a\"\", b)\",",
                          ""));
}

TEST(InjectedResources, AreToldFromObjectsInEveryFormat) {
  Capture capture = Sample();
  capture.rows[0].injected = 7;
  capture.rows[0].injected_as = Resource::kThreads;
  const Report report = Merged({capture, Sample()});
  const std::string text = TextReport(report, 20);
  EXPECT_THAT(text, testing::HasSubstr("Injected   7 threads, 9.4 KiB in 600 objects\n"));
  EXPECT_THAT(text, testing::HasSubstr("byte[] [injected threads]\n"));
  EXPECT_THAT(text, testing::ContainsRegex("- +7  a.B:60  thread, in place of byte"));
  EXPECT_THAT(CsvReport(report), testing::HasSubstr(",threads\n"));
  const Json json = Json::parse(JsonReport(report));
  EXPECT_EQ(json["sites"][0]["injected_as"], "heap");
  EXPECT_EQ(json["sites"][1]["injected_as"], nullptr);
  EXPECT_EQ(json["sites"][2]["injected_as"], "threads");
  EXPECT_EQ(json["total"]["injected"], 600);
}

TEST(TextReport, GivesNoAgesWhereNoSampleSurvived) {
  Report report;
  report.entries = {{.row = {.class_name = "a.B", .allocated = 9, .live_error = 7}}};
  EXPECT_THAT(TextReport(report, 20), testing::ContainsRegex("≤7 +- +9 "));
}

TEST(TextReport, ShowsTheLeakFirstAndEveryCaveat) {
  EXPECT_EQ(TextReport(Joined(SampleMetadata()), 20),
            R"(1 leak found.

1. a.B:48 leaks a.Item objects: an estimated 112.5 KiB a minute.
   300 objects (4.7 KiB) are held by a.B.CACHE.
   The metadata does not say whether anything removes from the holder.
   Path from a root:
     a.B.CACHE
     java.util.HashMap.table
     java.util.HashMap$Node.value
   Commonest call stack, sampled 4 times:
     a.B.put:48
     a.Shop.main

What the watched sites made:
Allocated  about 5.0 MiB ±6.2 KiB in about 6,900 objects
Live       about 7.8 KiB ±1.6 KiB in about 400 objects
Injected   4.7 KiB in 300 objects

LIVE BYTES  LIVE  AGES  ALLOCATED      BYTES  SITE    TYPE
   4.7 KiB   300     2        900   14.1 KiB  a.B:48  Item [injected]
                                                stored in a.B.CACHE
  ~3.1 KiB  ~100    ≥1     ~1,000  ~31.2 KiB  a.B:49  HashMap$Node (indirect)
  ±1.6 KiB   ±50             ±200   ±6.2 KiB
       0 B     0     0      5,000    5.0 MiB  a.B:60  byte[]
                                                stays local
AGES: how many generations the live objects were born in. A leak's keeps rising.
~ is an estimate from a sample, within ± of the truth with 99% confidence.

Injected leak, the ground truth:
KEPT BYTES  KEPT  SITE    TYPE
   4.7 KiB   300  a.B:48  Item

2 sites never ran, or made no new object:
  a.B:70         Oops  returned
  a.Unloaded:70  Oops  returned

a.Shop (process 4242) ran 2.5 s on OpenJDK 64-Bit Server VM 17.0.15+6
  track exact, indirect sampled; 5 sites woven in 2 classes; 3 collections (G1)

Skipped, in whole or in part:
  a.Huge#<clinit>: too long

Note: leak.toml:1: the leak reached its limit.
Warning: leak.toml:1: "a.B:61" matched no site; the nearest are a.B:60
Note: A note.
Note: Left out, as skipped or not known to be in scope: 3 sites of the metadata.
)");
}

TEST(TextReport, GoesFromTheAnswerToTheSitesWithTheExactTotalFirst) {
  const Report report = Merged({ReadCapture("capture/testdata/version2.json").value()});
  EXPECT_THAT(TextReport(report, 20),
              testing::ContainsRegex("^1 leak found.*\n1\\. .*\nReachable objects take .*\nLargest "
                                     "holders:.*\nAllocated .*\nLIVE BYTES.* ran "));
}

TEST(TextReport, HasTheSameWordsInColour) {
  const Report report = Joined(SampleMetadata());
  std::string text = TextReport(report, 20, {.coloured = true});
  EXPECT_THAT(text, testing::StartsWith("\x1b[1;31m1 leak found.\x1b[0m\n"));
  for (size_t at = 0; (at = text.find('\x1b')) != text.npos;)
    text.erase(at, text.find('m', at) + 1 - at);
  EXPECT_EQ(text, TextReport(report, 20));
}

TEST(TextReport, SaysHowManyRowsItLeftOut) {
  const std::string text = TextReport(Merged({Sample()}), 1);
  EXPECT_THAT(text, HasSubstr("... and 2 more; --all shows them"));
  EXPECT_THAT(text, Not(HasSubstr("byte[]")));
}

TEST(TextReport, HasNoLivenessUnderCount) {
  const std::string text = TextReport(Merged({CountedOnly()}), 20);
  EXPECT_THAT(text, HasSubstr("ALLOCATED"));
  EXPECT_THAT(text, Not(testing::ContainsRegex("LIVE|Live")));
}

TEST(TextReport, CannotDriveTheTerminal) {
  Capture capture = Sample();
  capture.main = capture.notes[0] = capture.skipped[0].reason = capture.rows[0].type = "\x1b[2J";
  EXPECT_THAT(TextReport(Merged({capture}), 20), Not(HasSubstr("\x1b")));
}

TEST(Figures, RoundIntoTheNextUnit) {
  EXPECT_EQ(Grouped(999), "999");
  EXPECT_EQ(Grouped(1234567), "1,234,567");
  EXPECT_EQ(ByteSize(1023), "1023 B");
  EXPECT_EQ(ByteSize(1536), "1.5 KiB");
  EXPECT_EQ(ByteSize((1 << 20) - 1), "1.0 MiB");
}

}  // namespace
}  // namespace weft
