// Code that kotlinc has inlined is shown at the line of the call, wherever Weft shows a line.

#include <algorithm>
#include <string>

#include "analysis/holders/holder_code.h"
#include "classfile/inputs/inputs.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/expectations.h"
#include "tests/jvm/harness/launch.h"

namespace weft::jvm {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr char kSource[] = "tests/kotlin/Shop.kt";
constexpr char kJar[] = "tests/kotlin/shop.jar";

// The entries of a report's or the metadata's list that are on the line with `text`.
std::string At(const Json& list, std::string_view text) {
  const int line = LineOf(kSource, text);
  Json found = Json::array();
  for (const Json& entry : list) {
    if (entry.at("line") == line) found.push_back(entry);
  }
  return found.dump();
}

void ExpectSitesAtTheirCalls(const Json& sites) {
  EXPECT_THAT(At(sites, "The library's call."), HasSubstr("java.util.ArrayList"));
  EXPECT_THAT(At(sites, "The lambda."), HasSubstr("int[]"));
  EXPECT_THAT(At(sites, "The user's call."), HasSubstr("long[]"));
  EXPECT_THAT(At(sites, "The copied class."), HasSubstr("java.util.ArrayList"));
  for (const Json& site : sites) {
    if (site.at("class") != "shop.ShopKt") continue;
    ASSERT_LE(site.at("line"), LineOf(kSource, "remember(1)")) << site;
  }
}

Launch Shop(std::string options) {
  return {.main = "shop.ShopKt",
          .options = std::move(options) + ",include=shop.**",
          .classpath = WithSystemJars(kJar, {"kotlin-stdlib"})};
}

TEST(Kotlin, MetadataHasTheCallsLines) {
  const Json metadata = Json::parse(Weft({"sites", kJar, "--format", "json"}));
  ExpectSitesAtTheirCalls(metadata.at("sites"));
  EXPECT_THAT(At(metadata.at("field_uses"), "recent.getOrPut"), HasSubstr("shop.ShopKt.recent"));
}

TEST(Kotlin, ARunHasTheCallsLines) {
  RunOnEach(Shop("track=exact,indirect=exact"), [](const Outcome& outcome) {
    ExpectSitesAtTheirCalls(outcome.report.at("sites"));
    // These are placed by the stack, not by a woven site.
    EXPECT_THAT(At(outcome.report.at("sites"), "The JDK's objects."),
                HasSubstr("java.util.LinkedHashMap$Entry"));
  });
}

TEST(Kotlin, SoHasARunWithTheAgentsJar) {
  Launch launch = Shop("track=exact,indirect=exact");
  launch.agent = Agent::kJar;
  ExpectSitesAtTheirCalls(RunOn(HostJdk(), launch).report.at("sites"));
}

TEST(Kotlin, ViolationsHaveTheCallsLines) {
  const Json checked =
      Json::parse(Weft({"check", kJar, "--spec", "jdk-strict", "--format", "json"}));
  EXPECT_NE(At(checked.at("violations"), "The misuse."), "[]") << checked;
  const Json violations = RunOn(HostJdk(), Shop("spec=jdk-strict")).report.at("violations");
  ASSERT_EQ(violations.size(), 1) << violations;
  EXPECT_EQ(violations[0].at("line"), LineOf(kSource, "The misuse."));
  EXPECT_EQ(violations[0].at("stack").at(0).at("line"), LineOf(kSource, "The misuse."));
}

// The compiler puts a call of its own before the unlock.
TEST(Kotlin, AnInlineFunctionsFinallyReleasesItsLock) {
  EXPECT_EQ(
      Json::parse(Weft({"check", kJar, "--spec", "leaks", "--format", "json"})).at("violations"),
      Json::array());
}

TEST(Kotlin, MetadataWithMadeUpLinesStillJoins) {
  const std::string captures = RunOn(HostJdk(), Shop("track=exact")).folder + "/weft-out";
  const auto report_with = [&](const Json& metadata) {
    const std::string path =
        classfile::WriteFile(classfile::NewFolder() + "/sites.json", metadata.dump());
    return Json::parse(Weft({"report", captures, "--sites", path, "--format", "json"}));
  };
  const Json metadata = Json::parse(Weft({"sites", kJar, "--format", "json"}));

  Json older = metadata;
  for (Json& site : older.at("sites")) {
    if (site.at("line") == LineOf(kSource, "The user's call.")) site["line"] = 40;
  }
  const Json joined = report_with(older);
  EXPECT_THAT(joined.at("notes").dump(), Not(HasSubstr("differs")));
  EXPECT_THAT(At(joined.at("sites"), "The user's call."), HasSubstr(R"("escape":"stored")"));

  Json edited = metadata;
  for (Json& site : edited.at("sites")) {
    if (site.at("line").is_number()) site["line"] = site.at("line").get<int>() + 1;
  }
  EXPECT_THAT(report_with(edited).at("notes").dump(), HasSubstr("differs"));
}

TEST(Kotlin, HolderCodeFollowsItsIdioms) {
  const auto inputs = classfile::ReadInputs({kJar}, classfile::Wanted::kClasses).value();
  const auto shop = std::ranges::find(inputs.classes, "shop/ShopKt",
                                      [](const auto& input) { return input.file.Name(); });
  ASSERT_NE(shop, inputs.classes.end());
  const HolderCode code = ReadHolderCode(shop->file);
  const std::string origin =
      "the check at shop.ShopKt:" + std::to_string(LineOf(kSource, "The bound."));
  EXPECT_THAT(code.bounds, testing::ElementsAre(Bound{BoundKind::kEachElement, "shop.ShopKt",
                                                      "recent", "", 5, "", origin}));
  EXPECT_THAT(code.adds, Contains(FieldUse{"shop.ShopKt.orders", FieldUseKind::kAdd, "shop.ShopKt",
                                           LineOf(kSource, "The user's call."), "main"}));
}

}  // namespace
}  // namespace weft::jvm
