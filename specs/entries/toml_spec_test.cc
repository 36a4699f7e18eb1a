#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/testing/test_files.h"
#include "specs/load/load_config.h"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kSpec = R"toml([monitor]
include = ["com.acme.**"]
track = "Exact"
out = "results"

[[inject]]
sites = ["com.acme.Cache:48", "com.acme.Session#open"]
types = "byte[]"
percent = 25
seed = 7
after = "1.5 s"
max_bytes = "256MiB"
shape = "Bursts"
holder = "thread-local"

[[wrap]]
class = "com.lib.Pool"
methods = ["make(int, java.lang.String[])", "<init>"]
via = ["com.lib.Source"]
)toml";

absl::StatusOr<Config> Load(std::string_view text) {
  return LoadConfig({.specs = {WriteTestFile("spec.toml", text)}});
}

void ExpectWholeSpec(const absl::StatusOr<Config>& config) {
  ASSERT_EQ(ErrorOf(config), "");
  EXPECT_THAT(config->include, ElementsAre("com.acme.**"));
  EXPECT_EQ(config->track, Track::kExact);
  EXPECT_EQ(config->out, TestPath("results"));
  ASSERT_EQ(config->injections.size(), 1);
  const Injection& leak = config->injections[0];
  EXPECT_EQ(leak.origin, TestPath("spec.toml:6"));
  ASSERT_EQ(leak.sites.size(), 2);
  EXPECT_EQ(leak.sites[0].line, 48);
  EXPECT_EQ(leak.sites[1].method, "open");
  EXPECT_THAT(leak.types, ElementsAre("byte[]"));
  EXPECT_EQ(leak.percent, 25);
  EXPECT_EQ(leak.seed, 7);
  EXPECT_EQ(leak.after, absl::Milliseconds(1500));
  EXPECT_EQ(leak.max_bytes, 256 << 20);
  EXPECT_EQ(leak.shape, LeakShape::kBursts);
  EXPECT_EQ(leak.holder, LeakHolder::kThreadLocal);
  const WrapperTable& wrappers = config->wrappers;
  EXPECT_NE(wrappers.FindCall("com/lib/Source", "make", "(I[Ljava/lang/String;)[B"), nullptr);
  EXPECT_EQ(wrappers.FindCall("com/lib/Source", "make", "(I)[B"), nullptr);
}

TEST(TomlSpec, ReadsEveryKey) { ExpectWholeSpec(Load(kSpec)); }

TEST(TomlSpec, ReadsAFileSavedOnWindows) {
  ExpectWholeSpec(Load(absl::StrCat("\xEF\xBB\xBF", absl::StrReplaceAll(kSpec, {{"\n", "\r\n"}}))));
}

TEST(TomlSpec, ReadsTheResourceToInject) {
  const Config config = Load(R"toml(
      [[inject]]
      each_bytes = "1KiB"
      resource = "Direct"
      max_count = 7
      [[inject]]
      resource = "direct")toml")
                            .value();
  EXPECT_EQ(config.injections.at(0).resource, Resource::kDirect);
  EXPECT_EQ(config.injections.at(0).each_bytes, 1024);
  EXPECT_EQ(config.injections.at(0).max_count, 7);
  EXPECT_EQ(config.injections.at(1).each_bytes, 64 << 10);
}

TEST(TomlSpec, ErrorsNameFileLineAndKey) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"[[inject]]\npercnt = 5", ":2: unknown inject key \"percnt\"; did you mean \"percent\"?"},
      {"[Monitor]", ":1: unknown table \"Monitor\"; did you mean \"monitor\"?"},
      {"[monitor]\ntrack = 'exakt'", ":2: track: unknown mode \"exakt\"; did you mean \"exact\"?"},
      {"track = 'exact'", ":1: track: this key belongs under"},
      {"[inject]", ":1: inject: write each of these tables as [[inject]]"},
      {"[[inject]]\npercent = 101", ":2: percent: expected a number from 0 to 100"},
      {"[[inject]]\npercent = nan", ":2: percent: expected a number"},
      {"[[inject]]\nafter = 30", ":2: after: expected a time with its unit"},
      {"[[inject]]\nmax_bytes = '1,5MB'", ":2: max_bytes: expected a size"},
      {"[[inject]]\nresource = 'thread'", ":2: resource: unknown resource \"thread\"; did you"},
      {"[[inject]]\neach_bytes = 8", ":2: each_bytes: only resource = \"direct\" has a size"},
      {"[[inject]]\neach_bytes = 8\nresource = 'native'", ":2: each_bytes: native memory leaks"},
      {"[[inject]]\nresource = 'direct'\neach_bytes = '2g'", ":3: each_bytes: a buffer must be"},
      {"[[inject]]\nresource = 'threads'\nmax_bytes = 8", ":3: max_bytes: threads are counted"},
      {"[[inject]]\nresource = 'threads'\nholder = 'map'", ":3: holder: a running thread needs"},
      {"[[inject]]\nmax_count = 0", ":2: max_count: expected a whole number above zero"},
      {"[[inject]]\nsites = []", ":2: sites: the list is empty"},
      {"[[inject]]\nsites = [\n'a.B:1',\n'a.B:x']", ":4: sites: \"a.B:x\" needs one line number"},
      {"[[wrap]]\nclass = 'a.B'", ":1: wrap: needs the key \"methods\""},
      {"[[wrap]]\nclass = 'a.B'\nmethods = ['f(String)']", ":3: methods: the parameter \"String\""},
      {"[[inject]]\nshape = 'burst'", ":2: shape: unknown shape \"burst\"; did you mean"},
      {"[accept]", ":1: accept: write each of these tables as [[accept]]"},
      {"[[accept]]\nreason = 'r'", ":1: accept: needs the key \"holder\": the holder as reports"},
      {"[[accept]]\nholder = 'a.B.c'", ":1: accept: needs the key \"reason\": why this holder"},
      {"[[accept]]\nholder = 'a.B.c'\nreason = ' '", ":3: reason: is blank; give why this holder"},
      {"[[accept]]\nholder = ''\nreason = 'r'", ":2: holder: is blank"},
      {"[[accept]]\nholder = ['a.B.c']\nreason = 'r'", ":2: holder: expected one string"},
      {"[[accept]]\nholders = 'a'", ":2: unknown accept key \"holders\"; did you mean \"holder\"?"},
      {"[monitor]\ninterval = '30'", ":2: interval: expected a time with its unit"},
      {"[monitor]\nfail_on = 'leaks'", ":2: fail_on: unknown finding \"leaks\""},
      {"[monitor]\non_violation = 'trow'", ":2: on_violation: unknown mode \"trow\"; did you"},
      {"[monitor]\ntrack = 'off'\n[[inject]]", ":3: a leak cannot be injected while track is off"},
      {"[monitor]\ntracé = 1", ":2:5: not valid TOML"},
      {"[monitor]\ntrack = exact", ":2:9: not valid TOML"},
      {std::string_view("\xFF\xFE[\0m\0", 6), ": has zero bytes, so it is UTF-16"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(ErrorOf(Load(text)), HasSubstr(absl::StrCat("spec.toml", message)));
  }
}

TEST(TomlSpec, RefusesWhatExceedsItsLimits) {
  EXPECT_THAT(ErrorOf(Load(std::string((4 << 20) + 1, '\n'))), HasSubstr("limit of 4 MiB"));
  const std::string nested = absl::StrCat("a = ", std::string(40, '['), std::string(40, ']'));
  EXPECT_THAT(ErrorOf(Load(nested)), HasSubstr("limit of 32 levels"));
  std::string dotted;
  for (int i = 0; i < 100000; ++i) dotted += "a.";
  EXPECT_THAT(ErrorOf(Load(dotted + "a = 1")), HasSubstr("limit of 32 levels"));
}

TEST(LoadConfig, IndirectDefaultsFollowTheTrack) {
  EXPECT_EQ(LoadConfig({})->track, Track::kAdaptive);
  EXPECT_EQ(LoadConfig({})->indirect, Indirect::kSampled);
  EXPECT_EQ(LoadConfig({.track = Track::kCount})->indirect, Indirect::kOff);
}

TEST(LoadConfig, ReadsTheIntervalAndWhatFailsARun) {
  EXPECT_EQ(Load("[monitor]\ninterval = '1m 30s'")->interval, absl::Seconds(90));
  EXPECT_EQ(Load("[monitor]\ninterval = 'Off'")->interval, absl::ZeroDuration());
  EXPECT_EQ(Load("[monitor]\ninterval = '0'")->interval, absl::ZeroDuration());
  EXPECT_FALSE(Load("[monitor]")->fail_on_leak);
  EXPECT_TRUE(Load("[monitor]\nfail_on = ['leak']")->fail_on_leak);
  EXPECT_TRUE(Load("[monitor]\nfail-on = 'leak'")->fail_on_leak);
}

TEST(LoadConfig, AcceptedHoldersAddUpOverSpecs) {
  WriteTestFile("more.toml", "\n[[accept]]\nholder = 'com.lib.**'\nreason = 'Not ours'");
  const auto config = Load(
      "[monitor]\nspec = 'more.toml'\n"
      "[[accept]]\nholder = ' com.shop.Cache.ENTRIES '\nreason = 'One for each product '");
  ASSERT_EQ(ErrorOf(config), "");
  EXPECT_THAT(config->accepted,
              ElementsAre(testing::FieldsAre("com.lib.**", "Not ours", TestPath("more.toml:2")),
                          testing::FieldsAre("com.shop.Cache.ENTRIES", "One for each product",
                                             TestPath("spec.toml:3"))));
}

TEST(LoadConfig, TheCommandLineWins) {
  const Config config = LoadConfig({.specs = {WriteTestFile("spec.toml", kSpec)},
                                    .include = {"b.**"},
                                    .track = Track::kCount})
                            .value();
  EXPECT_THAT(config.include, ElementsAre("b.**"));
  EXPECT_EQ(config.track, Track::kCount);
}

TEST(LoadConfig, ReadsEachFileOfAFolderOnceInOrder) {
  WriteTestFile("specs/b.TOML",
                "[monitor]\nspec = 'a.toml'\ntrack = 'count'\n[[inject]]\nseed = 2");
  WriteTestFile("specs/a.toml", "[monitor]\ntrack = 'exact'\n[[inject]]\nseed = 1");
  WriteTestFile("specs/README.md", "not a spec");
  const Config config = LoadConfig({.specs = {TestPath("specs")}}).value();
  EXPECT_EQ(config.track, Track::kCount);
  ASSERT_EQ(config.injections.size(), 2);
  EXPECT_EQ(config.injections[0].seed, 1);
}

TEST(LoadConfig, ASpecMayNameItselfOrItsFolder) {
  EXPECT_EQ(Load("[monitor]\nspec = ['spec.toml', '.']\n[[inject]]")->injections.size(), 1);
}

}  // namespace
}  // namespace weft
