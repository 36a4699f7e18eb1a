// `weft report` and `weft diff` on heap dumps that are written here.

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/system/mapped_file.h"
#include "base/testing/test_files.h"
#include "cli/report/diff_command.h"
#include "cli/report/report_command.h"
#include "heap/hprof/testing/test_dump.h"
#include "report/dumps/dump_words.h"

namespace weft {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr char kSecret[] = "hunter2";

// `a.B.ALL` has so many entries of a kilobyte. It is taken `minutes` into the process's life.
std::string WriteDump(const std::string& name, size_t entries, int minutes, uint64_t salt = 7) {
  hprof::TestDump dump;
  dump.AddClass({"java/util/ImmutableCollections", 0, {}, {{"int SALT", salt}}});
  dump.AddClass({"a/B",
                 0,
                 {},
                 {{"ALL", dump.ListOfKilobytes(entries)},
                  {"=KEY", dump.String(kSecret + std::string(50'000, ' '))}}});
  dump.Thread(kSecret, {{dump.String(kSecret)}});
  return WriteTestFile(name, dump.Finish(int64_t{minutes} * 60'000));
}

// Unpacked, if it is a profile. Otherwise the error.
std::string Output(ReportOptions options) {
  options.output = TestPath("report");
  const absl::StatusOr<int> status = RunReport(options);
  return status.ok() ? MappedFile::StartOf(options.output, 1 << 20) : ErrorOf(status);
}

json JsonOf(std::vector<std::string> paths) {
  return json::parse(Output({.inputs = std::move(paths), .format = "json"}));
}

int Gate(std::vector<std::string> paths, const std::string& finding = "leak") {
  return RunReport({.inputs = std::move(paths), .output = TestPath("gate"), .fail_on = {finding}})
      .value();
}

TEST(DumpReport, EveryFormatHasTheHolderAndNoneAString) {
  const std::vector<std::string> both = {WriteDump("1", 100, 0), WriteDump("2", 2000, 1)};
  for (const char* format : {"text", "json", "csv", "html", "sarif", "pprof"}) {
    for (const std::vector<std::string>& inputs : {both, {both.back()}}) {
      EXPECT_THAT(Output({.inputs = inputs, .format = format, .all = true}),
                  AllOf(HasSubstr("a.B.ALL"), Not(HasSubstr(kSecret))))
          << format;
    }
  }
  EXPECT_THAT(Output({.inputs = both, .thread_names = true}), HasSubstr(kSecret));
}

TEST(DumpReport, OneDumpGivesHoldersAndClassesAndNoVerdict) {
  const std::string path = WriteDump("1", 2000, 0);
  const json report = JsonOf({path});
  EXPECT_EQ(report.at("judged"), false);
  const json& holder = report.at("holders").at(0);
  EXPECT_EQ(holder.at("retained_bytes"), 24 + 8016 + 2000 * 1016);
  EXPECT_EQ(holder.at("entries"), 2000);
  EXPECT_EQ(holder.at("holds").at(0).at("type"), "byte[]");
  EXPECT_EQ(report.at("classes").at(0).at("objects"), 2003);
  EXPECT_THAT(Output({.inputs = {path}}),
              testing::StartsWith("The largest holder is a.B.ALL: 1.9 MiB, 97%"));
  EXPECT_THAT(Output({.inputs = {path}, .format = "csv"}),
              HasSubstr("\nholder,a.B.ALL,java.util.ArrayList,2040040,2000,"));
  EXPECT_EQ(Gate({path}), 2);
}

TEST(DumpReport, AFieldRetainsWhatThePartsOfItsObjectShare) {
  hprof::TestDump dump;
  hprof::TestDump::Ids items;
  while (items.size() < 500) items.push_back(dump.Bytes(1000));
  const auto cache = dump.Instance(dump.AddClass({"lib/Cache", 0, {"table", "queue"}}),
                                   {dump.List(items), dump.List(items)});
  dump.AddClass({"a/B", 0, {}, {{"CACHE", cache}}});
  const json holder = JsonOf({WriteTestFile("dump", dump.Finish())}).at("holders").at(0);
  EXPECT_EQ(holder.at("holder"), "a.B.CACHE");
  EXPECT_EQ(holder.at("retained_bytes"), 24 + 2 * (24 + 2016) + 500 * 1016);
  EXPECT_EQ(holder.at("shared_bytes"), 0);
}

TEST(DumpReport, DumpsAreTakenInTheOrderOfTheirTimes) {
  const std::string small = WriteDump("small", 100, 0);
  const std::string large = WriteDump("large", 2100, 2);
  const json leaks = JsonOf({large, small}).at("leaks");
  ASSERT_EQ(leaks.size(), 1);
  EXPECT_EQ(leaks[0].at("bytes_per_minute"), 1000 * 1020);
  EXPECT_EQ(Gate({small, large}), 1);
  EXPECT_EQ(Gate({large, WriteDump("drained", 100, 3)}), 0);
  EXPECT_EQ(Gate({small, large}, "violation"), 2);
}

TEST(DumpReport, ThePageChartsTheLeakOfASeriesAndNothingOfDifferentProcesses) {
  const auto charts = [](std::vector<std::string> paths) {
    const std::string page = Output({.inputs = std::move(paths), .format = "html"});
    json data;
    std::istringstream(page.substr(page.find('{', page.find("id=\"data\"")))) >> data;
    return data.at("charts");
  };
  const std::string first = WriteDump("first", 100, 0);
  const json chart = charts({first, WriteDump("second", 2000, 1)}).at(0);
  EXPECT_EQ(chart.at("limit"), nullptr);
  EXPECT_EQ(chart.at("points").at(0).at(2), 24 + 416 + 100 * 1016);
  EXPECT_EQ(chart.at("points").at(1).at(2), 24 + 8016 + 2000 * 1016);
  EXPECT_EQ(charts({first, WriteDump("other", 2000, 1, 8)}), json::array());
}

TEST(DumpReport, WhatIsNoSeriesIsNotJudged) {
  const std::string first = WriteDump("first", 100, 0);
  const auto reason = [&](const std::string& second) {
    const json report = JsonOf({first, second});
    EXPECT_EQ(report.at("leaks").size(), 0);
    EXPECT_EQ(Gate({first, second}), 2);
    return report.at("not_judged").get<std::string>();
  };
  EXPECT_THAT(reason(first), HasSubstr("the same moment"));
  EXPECT_THAT(reason(WriteDump("other", 2000, 1, 8)), HasSubstr("different processes"));
  const std::string cut = WriteDump("cut", 4000, 1);
  std::filesystem::resize_file(cut, 3'000'000);
  EXPECT_THAT(reason(cut), HasSubstr("truncated"));
  EXPECT_THAT(Output({.inputs = {cut}}), HasSubstr("is truncated"));
}

TEST(DumpReport, OnlyTheLatestOfASeriesHasANoteOnSizes) {
  std::vector<std::string> paths;
  for (const int minute : {1, 2}) {
    hprof::TestDump dump;
    dump.AddClass({"jdk/internal/misc/Unsafe",
                   0,
                   {},
                   {{"int ARRAY_OBJECT_INDEX_SCALE", 4},
                    {"int ARRAY_BYTE_BASE_OFFSET", 16},
                    {"int ARRAY_LONG_BASE_OFFSET", 16}}});
    const auto last = dump.Instance(dump.AddClass({"java/lang/Last", 0, {"next"}}), {}, 1'000'008);
    dump.AddClass({"a/B", 0, {}, {{"LAST", last}}});
    paths.push_back(WriteTestFile(std::to_string(minute), dump.Finish(int64_t{minute} * 60'000)));
  }
  EXPECT_THAT(
      JsonOf(paths).at("notes").get<std::vector<std::string>>(),
      testing::ElementsAre(HasSubstr(paths.back() + " does not show the size of 1 object")));
}

TEST(DumpReport, SpeaksOfMetadataOnlyIfThereIsSome) {
  const Holder holder = {.holder = "a.B.ALL", .added_at = {{{"a.B", "add", 4}}}};
  Report report = {.dumps = HeapDumps()};
  EXPECT_THAT(CardOf(holder, report).sentences,
              testing::ElementsAre("The holder is added to at a.B:4."));
  report.has_metadata = true;
  EXPECT_THAT(CardOf(holder, report).sentences.back(), HasSubstr("The metadata does not say"));
}

TEST(DumpReport, RefusesWithTheFilesName) {
  const std::string good = WriteDump("good", 100, 0);
  const std::string bad = WriteTestFile("bad.HPROF", "<html>");
  EXPECT_THAT(Output({.inputs = {good, bad}}), HasSubstr(bad + ": not a heap dump"));
  EXPECT_THAT(Output({.inputs = {TestPath("none.hprof")}}), HasSubstr("none.hprof: No such file"));
  EXPECT_THAT(Output({.inputs = {TestPath("")}}), HasSubstr("give heap dumps by name"));
  EXPECT_THAT(Output({.inputs = {good, "app.jar"}}), HasSubstr("--sites"));
  EXPECT_THAT(ErrorOf(RunReport({.inputs = {good}, .output = good})), HasSubstr(good));
  EXPECT_EQ(MappedFile::StartOf(good, 4), "JAVA");
}

TEST(DumpDiff, RanksHoldersAndClassesOfAnyTwoProcesses) {
  const std::string before = WriteDump("before", 100, 5);
  const std::string after = WriteDump("after", 300, 0, 8);
  const std::string path = TestPath("diff.json");
  ASSERT_TRUE(RunDiff({.before = before, .after = after, .output = path}).ok());
  const json diff = json::parse(std::ifstream(path));
  ASSERT_EQ(diff.at("holders").size(), 1);
  EXPECT_EQ(diff.at("holders")[0].at("growth_bytes"), 200 * 1020);
  EXPECT_EQ(diff.at("classes").at(0).at("growth_bytes"), 200 * 1016);
  EXPECT_THAT(RunDiff({.before = before, .after = TestPath("folder/")}).message(),
              HasSubstr("is not a heap dump"));
}

}  // namespace
}  // namespace weft
