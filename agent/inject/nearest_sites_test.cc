#include "agent/inject/nearest_sites.h"

#include <gmock/gmock.h>

namespace weft {
namespace {

using testing::ElementsAre;

TEST(NearestSites, ForgiveTheCommonSlips) {
  const auto nearest = [](std::string_view pattern) {
    return NearestSites(ParseSitePattern(pattern).value(), {{"a.Cache", "put", 10},
                                                            {"a.Cache", "put", 47},
                                                            {"a.Cache", "get", 52},
                                                            {"a.Cache", "get", 90},
                                                            {"b.Session", "open", std::nullopt}});
  };
  EXPECT_THAT(nearest("a.Cache:48"), ElementsAre("a.Cache:47", "a.Cache:52", "a.Cache:10"));
  EXPECT_EQ(nearest("Cache.java:90").at(0), "a.Cache:90");
  EXPECT_EQ(nearest("a.Cache#gte").at(0), "a.Cache:52");
  EXPECT_THAT(nearest("b.Sesion:4"), ElementsAre("b.Session#open"));
}

}  // namespace
}  // namespace weft
