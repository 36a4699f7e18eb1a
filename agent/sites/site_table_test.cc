#include "agent/sites/site_table.h"

#include "gtest/gtest.h"

namespace weft::agent {
namespace {

TEST(SiteTable, GivesAClassTheIdsThatItHadUnderAnEarlierAgent) {
  SiteTable first(nullptr);
  const uint32_t own = first.Reserve("bytes", 5, 42)->first;
  const uint32_t guarded = first.Reserve("guarded", 3, std::nullopt)->first;
  // The class is not loaded while the second agent watches.
  SiteTable second(&first);
  SiteTable third(&second);
  const SiteTable::Ids again = *third.Reserve("rebuilt bytes", 5, 42);
  EXPECT_EQ(again.first, own);
  EXPECT_TRUE(again.inherited);
  EXPECT_FALSE(third.Knows(own)) << "until the class is added";
  EXPECT_GE(third.Reserve("a twin", 5, 42)->first, guarded + 3);
  EXPECT_GE(third.Reserve("guarded", 3, std::nullopt)->first, guarded + 3);
}

TEST(SiteTable, KeepsTheIdsOfRowsApartFromThoseOfSites) {
  SiteTable table(nullptr);
  ASSERT_TRUE(table.Reserve("huge", kMostIds - 2, std::nullopt));
  EXPECT_EQ(table.NewId(), kMostIds - 1);
  EXPECT_FALSE(table.NewId());
  EXPECT_FALSE(table.Reserve("more", 1, std::nullopt));
  EXPECT_EQ(SiteTable(&table).NewId(), kMostIds - 1);
}

}  // namespace
}  // namespace weft::agent
