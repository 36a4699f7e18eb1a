// How leaks are shown, in each format but HTML.

#include "report/words/verdict.h"

#include <gmock/gmock.h>
#include <libdeflate.h>

#include <nlohmann/json.hpp>

#include "capture/file/capture_reader.h"
#include "report/formats/data_report.h"
#include "report/formats/pprof_report.h"
#include "report/formats/sarif_report.h"
#include "report/formats/text_report.h"
#include "report/merge/join.h"
#include "report/merge/merge.h"
#include "report/testing/test_captures.h"

namespace weft {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using enum FieldUseKind;

Capture Without(const char* not_judged) {
  Capture capture = Sample();
  capture.leak_search = LeakSearch{.not_judged = not_judged};
  return capture;
}

Report WithUses(const std::vector<FieldUseKind>& kinds, Metadata metadata = {}) {
  metadata.field_uses.push_back({"a.B.OTHER", kRemove, "a.B", 1});
  int line = 10;
  for (const FieldUseKind kind : kinds) {
    metadata.field_uses.push_back({"a.B.CACHE", kind, "a.B", line++});
  }
  Report report = Merged({Sample()});
  JoinMetadata(metadata, report);
  return report;
}

std::string LastFact(const Report& report) {
  return VerdictOn(report.leaks.at(0), report).analysis.back();
}

TEST(Verdict, SaysThatNothingRemovesOnlyWhenItIsProved) {
  EXPECT_EQ(LastFact(WithUses({kCreate, kAdd})),
            "Nothing in the analysed code ever removes from it.");
  EXPECT_EQ(LastFact(WithUses({kCreate, kRemove})), "Code that can remove from it is at a.B:11.");
  EXPECT_EQ(LastFact(WithUses({kCreate, kReassign})), "It is reassigned at a.B:11.");
  EXPECT_THAT(LastFact(WithUses({kCreate, kShare})), HasSubstr("handed to other code at a.B:11"));
  EXPECT_THAT(LastFact(WithUses({kUnknown, kAdd})), HasSubstr("cannot follow a.B:10"));
  EXPECT_THAT(LastFact(WithUses({kAdd})), HasSubstr("does not say"));
  EXPECT_THAT(LastFact(WithUses({kCreate}, {.skipped = {{"a.Broken"}}})),
              HasSubstr("cannot follow a.Broken"));
  EXPECT_THAT(LastFact(WithUses({kCreate}, {.classes = {{"a.B", "stale"}}})),
              HasSubstr("does not say"));
}

TEST(Verdict, NamesTheOtherSitesAndMarksSamples) {
  Report report = Merged({Sample()});
  Leak& leak = report.leaks.at(0);
  leak.put_at = {"a.B", "put", 49};
  leak.live_bytes_error = 100;
  leak.sites.push_back({.place = *leak.put_at,
                        .type = "a.Node",
                        .live = 1,
                        .live_bytes = 32,
                        .bytes_per_minute = 64});
  const Verdict verdict = VerdictOn(leak, report);
  EXPECT_EQ(verdict.holder,
            "About 300 objects (4.7 KiB ±100 B) are held by a.B.CACHE, put there at a.B:49.");
  EXPECT_THAT(verdict.other_sites,
              ElementsAre("a.B:49 a.Node: 1 object (32 B), an estimated 64 B a minute"));
  leak.live_bytes_error = 5440;
  EXPECT_THAT(VerdictOn(leak, report).holder, StartsWith("At most 10.0 KiB is held by"));
}

TEST(Verdict, TellsNoLeakFromNoJudgement) {
  EXPECT_THAT(TextSummary(Merged({Without("")})), StartsWith("No leak found.\n"));
  EXPECT_THAT(TextSummary(Merged({Without("it was brief")})),
              StartsWith("Not judged for leaks: it was brief.\n"));
  EXPECT_THAT(TextSummary(Merged({Without(""), Without("it was brief")})),
              AllOf(StartsWith("No leak found in the 1 of 2 JVMs"), HasSubstr("it was brief")));
  EXPECT_EQ(Json::parse(JsonReport(Merged({Without("it was brief")})))["judged"], false);
}

TEST(Verdict, IsBriefInTheSummaryAndHintsAtMetadataInTheReport) {
  const Report report = Merged({Sample()});
  EXPECT_THAT(TextSummary(report), AllOf(HasSubstr("held by a.B.CACHE"), Not(HasSubstr("SITE"))));
  EXPECT_THAT(TextReport(report, 20), HasSubstr("--sites app.jar"));
}

TEST(Verdict, IsInTheJsonReport) {
  const Json json = Json::parse(JsonReport(WithUses({kCreate, kAdd})));
  EXPECT_EQ(json["judged"], true);
  EXPECT_EQ(json["violations"], Json::array());
  const Json& leak = json["leaks"].at(0);
  EXPECT_EQ(Json({leak["class"], leak["method"], leak["line"], leak["type"]}),
            Json({"a.B", "put", 48, "a.Item"}));
  EXPECT_EQ(leak["retained_by"],
            Json({"a.B.CACHE", "java.util.HashMap.table", "java.util.HashMap$Node.value"}));
  EXPECT_EQ(leak["nothing_removes"], true);
  EXPECT_EQ(leak["holder_uses"].at(1)["use"], "add");
  EXPECT_EQ(leak["stacks"].at(0)["frames"].at(1)["class"], "a.Shop");
  EXPECT_TRUE(Json::parse(JsonReport(Merged({Sample()})))["leaks"][0]["nothing_removes"].is_null());
}

TEST(Verdict, OfACensusHasEntriesAnOutlookHoldersAndClasses) {
  const Capture capture = ReadCapture("capture/testdata/version2.json").value();
  const Report report = Merged({capture});
  const Json json = Json::parse(JsonReport(report));
  const Json& leak = json["leaks"].at(0);
  EXPECT_EQ(Json({leak["resource"], leak["holder"], leak["line"]}),
            Json({"heap", "Backlog.writer", 17}));
  EXPECT_EQ(leak["retained_bytes"], json["holders"].at(0)["retained_bytes"]);
  EXPECT_EQ(leak["entries"], json["holders"].at(0)["entries"]);
  EXPECT_GT(leak["exhausted_in_s"], 0);
  EXPECT_EQ(json["classes"].at(0)["name"], "byte[]");
  EXPECT_THAT(TextReport(report, 20), AllOf(HasSubstr("the heap is full in about"),
                                            HasSubstr("Largest holders:\n  Backlog.writer")));
  const Json earlier = Json::parse(JsonReport(Merged({Sample()})))["leaks"].at(0);
  for (const char* unknown : {"entries", "retained_bytes", "exhausted_in_s"})
    EXPECT_FALSE(earlier.contains(unknown));
}

TEST(Verdict, AdmitsThatNoLineIsKnown) {
  Capture capture = ReadCapture("capture/testdata/version2.json").value();
  capture.heap.snapshots.back().feeds.clear();
  capture.rows.clear();
  const Report report = Merged({capture});
  EXPECT_THAT(TextSummary(report), HasSubstr("A line that was not sampled leaks"));
  EXPECT_TRUE(Json::parse(JsonReport(report))["leaks"].at(0)["class"].is_null());
  EXPECT_THAT(SarifReport(report), HasSubstr("Backlog.java"));
}

TEST(Merge, RanksByWhatIsCertain) {
  Capture capture = Sample();
  capture.rows[2].live_bytes = capture.rows[2].allocated_bytes = 1 << 19;
  capture.rows[2].live_bytes_error = capture.rows[2].allocated_bytes_error = 1 << 22;
  EXPECT_EQ(Merged({capture}).entries.back().row.kind, SiteKind::kIndirect);
}

TEST(Merge, CarriesLiveBytesThroughQuietGenerations) {
  Capture capture = Sample();
  capture.rows[2].generations[0].live_bytes = 1;
  EXPECT_THAT(Merged({capture}).timelines, ElementsAre(ElementsAre(8000, 4801, 4801)));
}

std::string Profile(const Capture& capture) {
  const std::string packed = PprofReport(Merged({capture})).value();
  std::string bytes(1 << 16, '\0');
  size_t size = 0;
  libdeflate_decompressor* decompressor = libdeflate_alloc_decompressor();
  EXPECT_EQ(libdeflate_gzip_decompress(decompressor, packed.data(), packed.size(), bytes.data(),
                                       bytes.size(), &size),
            LIBDEFLATE_SUCCESS);
  libdeflate_free_decompressor(decompressor);
  return bytes.substr(0, size);
}

TEST(PprofReport, HasLiveFiguresOnlyIfMeasured) {
  // Field 2 four times, as varints: 900, 14400, 300 and 4800.
  EXPECT_THAT(Profile(Sample()),
              AllOf(HasSubstr("\x10\x84\x07\x10\xc0\x70\x10\xac\x02\x10\xc0\x25"),
                    HasSubstr("inuse_space")));
  Capture counted = Sample();
  counted.track = Track::kCount;
  EXPECT_THAT(Profile(counted), AllOf(HasSubstr("alloc_space"), Not(HasSubstr("inuse"))));
}

TEST(PprofReport, HasTheTimeOfTheCaptureAndWholeStacks) {
  Capture capture = Sample();
  capture.start_time_ms = 1;
  capture.uptime_ms = 2;
  const Row& row = capture.rows[0];
  const SitePlace place{row.class_name, row.method, row.line};
  capture.profile = {
      {{place, row.kind, row.type}}, {place, {"a.Caller", "run", 9}}, {{0, 8, 8, {0, 1}}}};
  // Fields 9 and 10, as varints: 3,000,000 and 2,000,000.
  EXPECT_THAT(Profile(capture), AllOf(HasSubstr("\x48\xc0\x8d\xb7\x01\x50\x80\x89\x7a"),
                                      HasSubstr("a.Caller.run"), HasSubstr("a/Caller.java")));
}

TEST(TextReport, GivesOnlyTheBoundOfAnEstimateThatItsErrorExceeds) {
  Capture capture = Sample();
  Row& row = capture.rows[0];
  row.estimated = true;
  row.live = 1234;
  row.live_error = 80000;
  row.live_bytes_error = 1 << 20;
  EXPECT_THAT(TextReport(Merged({capture}), 20),
              AllOf(HasSubstr("≤81,234"), HasSubstr("Live       at least 4.7 KiB in 300 objects;"),
                    Not(HasSubstr("±80,000")), Not(HasSubstr("~1,234"))));
}

TEST(PprofReport, CountsViolationsOnlyIfGuarded) {
  Capture capture = Sample();
  EXPECT_THAT(Profile(capture), Not(HasSubstr("violations")));
  const Capture guarded = ReadCapture("capture/testdata/guards.json").value();
  EXPECT_THAT(Profile(guarded), AllOf(HasSubstr("violations"), Not(HasSubstr("alloc"))));
  capture.guards = guarded.guards;
  // Field 2 five times: four zeros, and the count. Only the first of the five has a stack.
  const std::string zeros("\x10\0\x10\0\x10\0\x10\0\x10", 9);
  EXPECT_THAT(Profile(capture), AllOf(HasSubstr(zeros + "\x01"), HasSubstr(zeros + "\x04")));
}

TEST(BuildTools, OneIsLeftOutOnlyBesideAnotherJvmAndIfItRanNothingOfTheUsers) {
  const auto jvms = [](const char* location, bool with_fork) {
    Capture maven = Sample();
    maven.main = "org.codehaus.plexus.classworlds.launcher.Launcher";
    maven.include.clear();
    maven.heap.origins = {{location, {"a"}}};
    std::vector<Capture> captures = {maven};
    if (with_fork) captures.push_back(Sample());
    return Merged(captures).jvms.size();
  };
  EXPECT_EQ(jvms("/opt/maven/lib/core.jar", true), 1);
  EXPECT_EQ(jvms("/opt/maven/lib/core.jar", false), 1);
  EXPECT_EQ(jvms("/shop/target/classes/", true), 2);
}

}  // namespace
}  // namespace weft
