#include "specs/load/agent_options.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "base/testing/test_files.h"
#include "specs/config/scope.h"
#include "specs/memdefender/properties.h"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

absl::StatusOr<Config> FromProperties(std::string_view text) {
  return ConfigFromAgentOptions(WriteTestFile(
      "config.properties", absl::StrCat("general.sourcePaths = ", TestPath(""), "\n", text)));
}

TEST(AgentOptions, RoundTripAwkwardPaths) {
  const Config config = ConfigFromAgentOptions(FormatAgentOptions({.sites = "/a=b/s.json",
                                                                   .include = {"a.**", "b.C"},
                                                                   .out = "/my runs/a,,b,",
                                                                   .track = Track::kExact}))
                            .value();
  EXPECT_EQ(config.sites, "/a=b/s.json");
  EXPECT_THAT(config.include, ElementsAre("a.**", "b.C"));
  EXPECT_EQ(config.out, "/my runs/a,,b,");
  EXPECT_EQ(config.track, Track::kExact);
  EXPECT_FALSE(config.memdefender);
}

TEST(AgentOptions, CarryTheInterval) {
  for (const absl::Duration interval : {absl::ZeroDuration(), absl::Milliseconds(90500)}) {
    EXPECT_EQ(ConfigFromAgentOptions(FormatAgentOptions({.interval = interval}))->interval,
              interval);
  }
}

TEST(AgentOptions, RefuseAGateThatNobodyWouldKeep) {
  for (const char* gate : {"fail-on=leak", "fail_on=violation"}) {
    EXPECT_THAT(ErrorOf(ConfigFromAgentOptions(gate)), HasSubstr("give --fail-on to weft run"));
  }
}

TEST(AgentOptions, MayNameTheRun) {
  EXPECT_EQ(ErrorOf(ConfigFromAgentOptions("out=a,run=build_7-b")), "");
  EXPECT_EQ(RunNamedIn("out=a,run=build_7-b"), "build_7-b");
  EXPECT_EQ(RunNamedIn("out=a,,run=b"), "");
  EXPECT_THAT(ErrorOf(ConfigFromAgentOptions("run=../b")), HasSubstr("run: expected 1 to 64"));
}

TEST(AgentOptions, MayBeEmpty) { EXPECT_EQ(ConfigFromAgentOptions("")->out, "weft-out"); }

TEST(AgentOptions, SuggestTheRightSpelling) {
  EXPECT_THAT(ErrorOf(ConfigFromAgentOptions("trak=exact")), HasSubstr("did you mean \"track\""));
  EXPECT_THAT(ErrorOf(ConfigFromAgentOptions("a.toml")), HasSubstr("\"spec=a.toml\""));
  EXPECT_THAT(ErrorOf(ConfigFromAgentOptions("out=a,b")), HasSubstr("written twice"));
}

TEST(MemDefender, RootsAndNameMeanExactTracking) {
  const std::string one = TestPath("one/");
  const std::string two = TestPath("two/");
  const Config config = ConfigFromAgentOptions(absl::StrCat(one, ":", two, ",shop,out=o")).value();
  ASSERT_TRUE(config.memdefender);
  EXPECT_THAT(config.memdefender->source_roots, ElementsAre(one, two));
  EXPECT_EQ(config.memdefender->app_name, "shop");
  EXPECT_FALSE(config.memdefender->dump_port);
  EXPECT_EQ(config.track, Track::kExact);
  EXPECT_EQ(config.indirect, Indirect::kExact);
  EXPECT_EQ(config.out, "o");
  EXPECT_THAT(ErrorOf(ConfigFromAgentOptions("absent,shop")), HasSubstr("is not a folder"));
}

TEST(MemDefender, ManualOnlyWatchesNothingAndOtherModesMeanNothing) {
  const auto track = [](std::string_view rest) {
    return ConfigFromAgentOptions(absl::StrCat(TestPath(""), ",shop,", rest)).value().track;
  };
  EXPECT_EQ(track("manualOnly"), Track::kOff);
  EXPECT_EQ(track("manualOnly,track=count"), Track::kCount);
  EXPECT_EQ(track("other,manualOnly"), Track::kExact);
}

TEST(MemDefender, PropertiesMayHoldTheProgramsOwnKeys) {
  EXPECT_EQ(ErrorOf(FromProperties("db.url=x\ngeneral.timeout=5\n# M\xfcller")), "");
  EXPECT_THAT(ErrorOf(ConfigFromAgentOptions("spec=" + WriteTestFile("a.properties", "db.url=x"))),
              HasSubstr("unknown key \"db.url\""));
}

TEST(MemDefender, PropertiesMayBeInLatin1AndSayNoInOtherWords) {
  for (const char* name : {"general.appName=B\xfcro", "general.appName=Büro"}) {
    EXPECT_EQ(FromProperties(name).value().memdefender->app_name, "Büro");
  }
  EXPECT_TRUE(FromProperties("injector.on=No\ninjector.selection=").value().injections.empty());
}

TEST(MemDefender, SourcesBehindALinkAreInScope) {
  namespace fs = std::filesystem;
  WriteTestFile("shared/B.java", "package a; class B {}");
  const std::string root = TestPath("src/");
  fs::create_directory_symlink("../shared", root + "a");
  fs::create_directory_symlink(".", root + "circle");
  fs::create_directory_symlink("self", root + "self");
  const Config config = ConfigFromAgentOptions(root + ",shop").value();
  EXPECT_TRUE(Scope::Create(config).value().Contains("a.B", "B.java"));
}

TEST(MemDefender, PropertiesSelectSitesInAnyLetterCase) {
  const Config config =
      FromProperties(
          "general.appName: shop \r\ninjector.on=True\r\ninjector.leakRatio 40\r\n"
          "injector.selection=true\r\ninjector.sites=a.cache:48, \\\r\n  a.B:7,\r\n"
          "weft.dumpPort=9000")
          .value();
  EXPECT_EQ(config.memdefender->app_name, "shop");
  EXPECT_EQ(config.memdefender->dump_port, 9000);
  ASSERT_EQ(config.injections.size(), 1);
  EXPECT_EQ(config.injections[0].percent, 40);
  ASSERT_EQ(config.injections[0].sites.size(), 2);
  EXPECT_TRUE(config.injections[0].sites[0].Matches("a.Cache", "put", 48));
}

TEST(MemDefender, SwitchesGovernTheInjectorsOtherKeys) {
  EXPECT_TRUE(FromProperties("injector.on=false\ninjector.leakRatio=50")->injections.empty());
  const Config all = FromProperties("injector.on=true\ninjector.sites=<none>").value();
  EXPECT_TRUE(all.injections.at(0).sites.empty());
  EXPECT_EQ(FromProperties("injector.on=true\ninjector.leakRatio=0")->injections.at(0).percent, 0);
}

TEST(MemDefender, ErrorsNameFileLineAndKey) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"injector.leakratio=5", "unknown key \"injector.leakratio\"; did you mean \"injector.leakR"},
      {"injector.on=yes", "injector.on: expected true or false"},
      {"injector.leakRatio=0,5", "injector.leakRatio: expected a number"},
      {"weft.dumpPort=70000", "weft.dumpPort: expected a port"},
      {"injector.selection=true\ninjector.on=true", "injector.selection: true, but"},
      {"general.appName=\\u12", "general.appName: \\u must be followed"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(ErrorOf(FromProperties(text)),
                HasSubstr(absl::StrCat("config.properties:2: ", message)));
  }
}

TEST(Properties, FollowJavasSyntax) {
  EXPECT_THAT(
      ParseProperties("# a\\\n! b\n a\\ b = c\\\n   d\\\\\re:\\u00e9\\uD83D\\uDE00\\t\nf", "p")
          .value(),
      ElementsAre(Property{"a b", "cd\\", 3}, Property{"e", "é😀\t", 5}, Property{"f", "", 6}));
}

}  // namespace
}  // namespace weft
