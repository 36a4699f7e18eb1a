#include <gmock/gmock.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "cli/drill/detector.h"
#include "cli/drill/plan.h"
#include "cli/drill/score.h"
#include "tests/cli/test_shell.h"

namespace weft::drill {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

// A row of 16-byte objects, with its allocations in each generation.
Row RowAt(int line, const std::vector<int64_t>& counts, SiteKind kind = SiteKind::kNew) {
  Row row{.class_name = "a.B", .line = line, .kind = kind, .type = "a.Item"};
  for (const int64_t count : counts) {
    row.generations.push_back({std::ssize(row.generations), count});
    row.allocated += count;
    row.allocated_bytes += 16 * count;
  }
  return row;
}

// Four collections, of which the first comes after a slow start.
std::vector<Capture> RunOf(std::vector<Row> rows) {
  return {{.generations = {{0, 0, 900}, {1, 1, 910}, {2, 2, 920}, {3, 3, 930}, {4, 4, 940}},
           .rows = std::move(rows)}};
}

TEST(Plan, ASiteMustAllocateByItselfThroughEveryCleanRun) {
  const std::vector<Row> rows = {
      RowAt(1, {9, 9, 9, 9}), RowAt(2, {90, 9, 0, 0}), RowAt(3, {0, 9, 9, 9}),
      RowAt(4, {9, 9, 9, 9}, SiteKind::kIndirect), RowAt(5, {9, 9, 9, 9})};
  EXPECT_EQ(SteadySites({RunOf(rows)}).size(), 2);
  const std::vector<Site> sites = SteadySites({RunOf(rows), RunOf({rows[4]})});
  ASSERT_EQ(sites.size(), 1);
  EXPECT_EQ(sites[0].place.line, 5);
  EXPECT_EQ(sites[0].allocated, 36);
}

TEST(Plan, ALeakIsNeitherTooSmallNorTooLarge) {
  const std::vector<Site> sites = {{{"a.Few", 1}, "T", 2000, 32000},
                                   {{"a.Many", 1}, "T", 10'000'000, 160'000'000}};
  const std::vector<PlannedLeak> leaks = ChooseLeaks(sites, {.percents = {1, 100}});
  ASSERT_EQ(leaks.size(), 2);
  EXPECT_EQ(leaks[0].site.place.class_name, "a.Many");
  EXPECT_EQ(leaks[1].site.place.class_name, "a.Few");
  EXPECT_TRUE(ChooseLeaks({sites[0]}, {.shape = LeakShape::kBursts}).empty());
}

TEST(Plan, TheSeedAloneOrdersTheSites) {
  std::vector<Site> sites;
  for (int line = 1; line <= 50; ++line) sites.push_back({{"a.B", line}, "T", 100'000, 1'600'000});
  const auto lines = [&](uint64_t seed) {
    std::set<int> chosen;
    for (const PlannedLeak& leak : ChooseLeaks(sites, {.seed = seed}))
      chosen.insert(leak.site.place.line);
    return chosen;
  };
  const std::set<int> first = lines(1);
  EXPECT_EQ(first.size(), 6);
  EXPECT_NE(lines(2), first);
  std::ranges::reverse(sites);
  EXPECT_EQ(lines(1), first);
}

TEST(Plan, OffTheHeapThePercentageFollowsTheSite) {
  const auto plan = [](int64_t allocated, Resource resource, LeakShape shape = LeakShape::kSteady) {
    const std::vector<PlannedLeak> leaks =
        ChooseLeaks({{{"a.B", 1}, "T", allocated}}, {.resources = {resource}, .shape = shape});
    return leaks.empty() ? 0 : leaks.front().percent;
  };
  EXPECT_EQ(plan(99, Resource::kThreads), 0);
  EXPECT_EQ(plan(200, Resource::kThreads), 100);
  EXPECT_EQ(plan(30'000, Resource::kDescriptors), 1);
  EXPECT_EQ(plan(30'000, Resource::kDescriptors, LeakShape::kBursts), 5);
  EXPECT_DOUBLE_EQ(plan(7'000'000'000, Resource::kDirect), 4.3e-6);
  EXPECT_DOUBLE_EQ(plan(100'000, Resource::kNative), 0.13);
}

TEST(Plan, ResourcesTakeTurnsAndSoDoTheHeapsPercentages) {
  std::vector<std::string> turns;
  for (const PlannedLeak& leak :
       ChooseLeaks({{{"a.B", 1}, "T", 100'000}, {{"a.B", 2}, "T", 100'000}},
                   {.resources = {Resource::kHeap, Resource::kThreads}})) {
    turns.push_back(absl::StrCat(Name(leak.resource), " ", leak.percent));
  }
  EXPECT_THAT(turns,
              testing::ElementsAre("heap 1", "threads 0.3", "heap 10", "threads 0.3", "heap 100"));
}

TEST(Score, WeftMustNameTheResourceAndTheLineThatAcquiresIt) {
  Report report;
  report.leaks = {{.place = SitePlace{"a.B", "f", 48}},
                  {.resource = Resource::kDirect,
                   .place = SitePlace{"a.B", "f", 48},
                   .sites = {{.place = {"a.B", "g", 7}}}}};
  const auto rank = [&](Resource resource) {
    return Trial{.leak = PlannedLeak{{{"a.B", 48}}, 1, resource},
                 .injected = 5,
                 .suspects = OwnSuspects(report)}
        .Rank();
  };
  EXPECT_EQ(rank(Resource::kHeap), 1);
  EXPECT_EQ(rank(Resource::kDirect), 2);
  EXPECT_EQ(rank(Resource::kThreads), std::nullopt);
}

TEST(Score, CountsOnlyRunsThatLeaked) {
  const Accused right{{"a.B", 48}};
  const Accused wrong{{"a.B", 49}};
  const std::vector<Trial> trials = {
      {.leak = PlannedLeak{{right.place}, 1}, .injected = 5, .suspects = {right}},
      {.leak = PlannedLeak{{right.place}, 1}, .injected = 5, .suspects = {wrong, right}},
      {.leak = PlannedLeak{{right.place}, 10}, .injected = 5, .suspects = {wrong}},
      {.leak = PlannedLeak{{right.place}, 10}, .injected = 5, .judged = false},
      {.leak = PlannedLeak{{right.place}, 100}, .injected = 0, .suspects = {right}}};
  const Score all = ScoreOf(trials);
  EXPECT_EQ(all.Recall(), 0.5);
  EXPECT_EQ(all.Precision(), 0.5);
  EXPECT_EQ(all.FirstShare(), 0.25);
  EXPECT_EQ(all.MeanRank(), 1.5);
  EXPECT_EQ(ScoreOf(trials, Resource::kHeap, 1).Recall(), 1);
  EXPECT_EQ(ScoreOf(trials, Resource::kHeap, 10).MeanRank(), std::nullopt);
  EXPECT_EQ(ScoreOf(trials, Resource::kHeap, 100).Recall(), std::nullopt);
}

Outcome Drill(std::string_view options, int rounds) {
  return Shell(absl::StrCat("weft drill --percent 100 ", options, " -- ",
                            Absolute("../jdk/bin/java"), " -cp ",
                            Absolute("tests/cli/programs/programs.jar"), " Service ", rounds));
}

TEST(Drill, ScoresWeftsOwnVerdicts) {
  const Outcome outcome = Drill("--leaks 1 --format json", 60);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(R"("rank": 1,)"), HasSubstr(R"("injected": 120000,)"),
                                 HasSubstr(R"("clean_alarms": 0,)")))
      << outcome.err;
}

TEST(Drill, ScoresACommandThatCannotSeeTheGroundTruth) {
  WriteTestFile("detector.sh", R"(
      env >>seen; cat "$WEFT_DRILL_DIR"/captures/* >>seen
      printf '# best first\r\n\nService:10 some words\nService:10\nService:9\n')");
  const Outcome outcome = Drill("--leaks 3 --detector 'sh detector.sh'", 12);
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("rank 2 of 2 +Service:9 "),
                    ContainsRegex("all +2 +2 +100.0% +50.0% +50.0% +1.50"),
                    HasSubstr("2 alarms in 1 clean run"), HasSubstr("Skipped 1 of 3 leaks")))
      << outcome.err;
  EXPECT_EQ(
      Shell(
          R"(grep -q '"injected":0' seen && grep -cE '"injected":[1-9]|leak\.toml|leak-1|WeftLeak' seen)")
          .out,
      "0\n");
}

TEST(Drill, LeaksEachResourceAtASensibleSize) {
  WriteTestFile("detector.sh",
                R"(cat "$WEFT_DRILL_DIR"/captures/* >>shown; echo Service:9; echo Service:10)");
  const Outcome outcome = Drill(
      "--leaks 5 --resource direct --resource threads --resource descriptors "
      "--resource class_loaders --resource native --detector 'sh detector.sh'",
      6);
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("direct +2.5 +[23][0-9][0-9] +[23][0-9].[0-9] MiB +rank"),
                    ContainsRegex("threads +2.5 +[23][0-9][0-9] +- +rank"),
                    ContainsRegex("descriptors +2.5 +[23][0-9][0-9] +- +rank"),
                    ContainsRegex("class_loaders +2.5 +[23][0-9][0-9] +- +rank"),
                    ContainsRegex("native +1 +[0-9]+ +[234][0-9].[0-9] MiB +rank"),
                    ContainsRegex("threads +1 +1 +100.0% +50.0%"),
                    ContainsRegex("all +5 +5 +100.0% +50.0%"), testing::Not(HasSubstr("its cap"))))
      << outcome.err;
  EXPECT_EQ(
      Shell(
          R"(grep -q '"injected":0' shown && grep -cE '"injected_as":"|"footprints"|WeftLeak' shown)")
          .out,
      "0\n");
}

TEST(Drill, RefusesResourcesThatItCannotScore) {
  EXPECT_THAT(Drill("--resource thread", 1).err, HasSubstr("did you mean \"threads\"?"));
  EXPECT_THAT(Drill("--resource heap --resource Heap", 1).err, HasSubstr("must be given once"));
  EXPECT_THAT(Drill("--leaks 1 --resource heap --resource native", 1).err,
              HasSubstr("one for each"));
}

TEST(Drill, StopsAtADetectorThatFailsOrBabbles) {
  EXPECT_THAT(Drill("--detector 'exit 3'", 1).err,
              HasSubstr("the detector ended with exit status 3"));
  EXPECT_THAT(Drill("--detector 'echo a.B'", 1).err, HasSubstr("line 1 of the detector's output"));
}

}  // namespace
}  // namespace weft::drill
