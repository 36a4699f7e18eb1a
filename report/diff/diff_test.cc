#include "report/diff/diff.h"

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "report/merge/merge.h"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Row RowAt(std::string method, int line, int64_t live_bytes, int64_t error = 0) {
  return {.class_name = "a.B",
          .method = std::move(method),
          .descriptor = "()V",
          .bci = line,
          .line = line,
          .type = "a.Item",
          .live_bytes = live_bytes,
          .live_bytes_error = error};
}

Report RunOf(std::vector<Row> rows, Capture capture = {}) {
  capture.rows = std::move(rows);
  capture.collected = true;
  return MergeCaptures({capture}).value();
}

// `earlier line>later line+growth` for each site that grew, with `?` after a guess.
std::vector<std::string> Grown(const Report& before, const Report& after) {
  const Diff diff = Compare(before, after).value();
  std::vector<std::string> lines;
  for (const auto& [rows, bytes, error] : diff.grown) {
    lines.push_back(absl::StrCat(rows.before ? rows.before->line.value_or(0) : 0, ">",
                                 rows.after->line.value_or(0), "+", bytes,
                                 rows.guessed ? "?" : ""));
  }
  return lines;
}

TEST(Diff, PairsLikeSitesInOrderAndRanksByGrowth) {
  EXPECT_THAT(Grown(RunOf({RowAt("f", 10, 900), RowAt("f", 12, 16), RowAt("g", 20, 500)}),
                    RunOf({RowAt("f", 12, 900), RowAt("f", 14, 48), RowAt("g", 22, 100),
                           RowAt("h", 30, 64)})),
              ElementsAre("0>30+64", "12>14+32"));
}

TEST(Diff, ANewSiteDoesNotTakeItsNeighboursPast) {
  EXPECT_THAT(Grown(RunOf({RowAt("e", 5, 0), RowAt("f", 10, 900)}),
                    RunOf({RowAt("e", 25, 0), RowAt("f", 28, 16), RowAt("f", 31, 900)})),
              ElementsAre("0>28+16?"));
}

TEST(Diff, FollowsRenumberedLambdasAndChangedSignatures) {
  Row changed = RowAt("g", 40, 500);
  changed.descriptor = "(I)V";
  EXPECT_THAT(Grown(RunOf({RowAt("lambda$f$9", 10, 900), RowAt("lambda$f$10", 11, 16),
                           RowAt("g", 20, 500)}),
                    RunOf({RowAt("lambda$f$10", 20, 900), RowAt("lambda$f$11", 21, 16), changed})),
              IsEmpty());
}

TEST(Diff, DoesNotClaimGrowthWithinTheError) {
  const Report before = RunOf({RowAt("f", 1, 1000, 100), RowAt("g", 2, 1000, 100)});
  const Report after = RunOf({RowAt("f", 1, 1200, 100), RowAt("g", 2, 1201, 100)});
  EXPECT_THAT(Grown(before, after), ElementsAre("2>2+201"));
  EXPECT_EQ(Compare(before, after)->within_error, 1);
}

TEST(Diff, WhatWasNotWatchedDidNotGrow) {
  const Report before = RunOf({}, {.exclude = {"a.B"}});
  const Report after = RunOf({RowAt("f", 1, 1000)});
  EXPECT_THAT(Grown(before, after), IsEmpty());
  EXPECT_THAT(Compare(before, after)->notes, ElementsAre(HasSubstr("Left out: 1 site")));
  EXPECT_FALSE(Compare(RunOf({}, {.track = Track::kCount}), after).ok());
}

}  // namespace
}  // namespace weft
