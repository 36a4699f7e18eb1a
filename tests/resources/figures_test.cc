// Amounts and limits, against judges that are not Weft; users' tables; and an attach.

#include <sys/resource.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <future>
#include <thread>

#include "absl/strings/str_cat.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::_;
using testing::HasSubstr;

constexpr char kJar[] = "tests/resources/programs/programs.jar";
constexpr char kHandles[] = "tests/resources/programs/Handles.java";

Outcome Judged(const std::string& mode, Words flags = {}, bool on_oldest_glibc = false) {
  flags.insert(flags.end(), {"-XX:-CheckJNICalls", "-XX:+UsePerfData",
                             "-Dlibrary=" + PathOf("tests/resources/libframes.so")});
  return RunOn(on_oldest_glibc ? 21 : HostJdk(),
               {.main = "Judged",
                .arguments = {mode},
                .options = "",
                .flags = flags,
                .on_oldest_glibc = on_oldest_glibc,
                .classpath = WithSystemJars(kJar, {"netty-buffer", "netty-common", "jctools-core"}),
                .out = _,
                .err = _});
}

void ExpectNear(const Json& figure, int64_t judged, double share = 0.05) {
  EXPECT_NEAR(figure.get<double>(), judged, judged * share);
  std::printf("%s against %s\n", figure.dump().c_str(), absl::StrCat(judged).c_str());
}

Json Part(const Outcome& outcome, const std::string& name) {
  for (const Json& part : outcome.report.at("accounts").at(0).at("parts")) {
    if (part.at("name") == name) return part;
  }
  return {};
}

void ExpectAmount(const std::string& mode, const std::string& resource, const Words& flags = {}) {
  SCOPED_TRACE(mode);
  const Outcome outcome = Judged(mode, flags);
  const Json& leaks = outcome.report.at("leaks");
  ASSERT_EQ(leaks.size(), 1) << leaks << outcome.report.at("jvms");
  EXPECT_EQ(leaks[0].at("resource"), resource);
  EXPECT_EQ(leaks[0].at("class"), "Judged");
  ExpectNear(leaks[0].at("amount"), Printed(outcome, "gained"));
  EXPECT_EQ(leaks[0].at("amount"),
            leaks[0].at(leaks[0].at("unit") == "bytes" ? "retained_bytes" : "entries"));
  if (resource == "class_loaders")
    ExpectNear(leaks[0].at("metaspace_bytes"), Printed(outcome, "metaspace"));
}

void AtOnce(const std::vector<std::function<void()>>& checks) {
  std::vector<std::future<void>> running;
  running.reserve(checks.size());
  for (const auto& check : checks)
    running.push_back(std::async(std::launch::async, [&check] { EXPECT_NO_THROW(check()); }));
}

TEST(Amounts, OfDirectMemoryAreThoseOfTheBeansTheTrackerAndNetty) {
  AtOnce({[] { ExpectAmount("buffers", "direct"); }, [] { ExpectAmount("mapped", "direct"); },
          [] { ExpectAmount("unsafe", "direct", {"-XX:NativeMemoryTracking=summary"}); },
          [] { ExpectAmount("netty", "direct"); }});
}

TEST(Amounts, OfTheOthersAreThoseOfTheKernelMallocAndTheBeans) {
  AtOnce({[] { ExpectAmount("deflaters", "native"); }, [] { ExpectAmount("files", "descriptors"); },
          [] { ExpectAmount("threads", "threads"); },
          [] { ExpectAmount("loaders", "class_loaders"); }});
}

TEST(Account, AddsUpToTheResidentSizeAndShowsWhichPartGrows) {
  const Outcome outcome = Judged("jni", {"-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch"});
  ExpectNear(outcome.report.at("accounts").at(0).at("resident_bytes"),
             Printed(outcome, "resident"));
  ExpectNear(Part(outcome, "heap").at("bytes"), 128 << 20);
  ExpectNear(Part(outcome, "native").at("bytes"), Printed(outcome, "gained"));
  ExpectNear(outcome.report.at("leaks").at(0).at("amount"), Printed(outcome, "gained"));
  EXPECT_TRUE(Part(outcome, "native").at("bytes_per_minute").is_number());
  EXPECT_TRUE(Part(outcome, "heap").at("bytes_per_minute").is_null());
  EXPECT_TRUE(Part(outcome, "direct").at("bytes_per_minute").is_null());
}

TEST(Account, CountsZgcsHeapOnce) {
  const Outcome outcome =
      Judged("plugin", {"-Dplugin=" + PathOf("tests/resources/libplugin.so"), "-XX:+UseZGC",
                        "-XX:+AlwaysPreTouch", "-Xms128m", "-Xmx128m"});
  ExpectNear(Part(outcome, "heap").at("bytes"), 128 << 20);
}

TEST(Hooks, LetASignalHandlerOpenFiles) {
  for (const bool on_oldest_glibc : {false, true})
    EXPECT_GT(Printed(Judged("signals", {}, on_oldest_glibc), "handled"), 0);
}

TEST(Hooks, LeaveALibraryItsOwnAllocator) {
  EXPECT_EQ(Printed(Judged("plugin", {"-Dplugin=" + PathOf("tests/resources/libplugin.so")}),
                    "outstanding"),
            0);
}

Launch Handles(const std::string& mode, int seconds) {
  return {.main = "Handles",
          .arguments = {mode, absl::StrCat(seconds)},
          .options = "",
          .classpath = {kJar},
          .out = _};
}

void ExpectFull(const Launch& launch, const std::string& mark, const std::string& limit) {
  const Json leaks = RunOn(HostJdk(), launch).report.at("leaks");
  ASSERT_EQ(leaks.size(), 1) << leaks;
  EXPECT_EQ(leaks[0].at("line"), LineOf(kHandles, mark));
  EXPECT_EQ(leaks[0].at("holder"), "Handles.kept");
  EXPECT_EQ(leaks[0].at("limit").at("name"), limit);
  EXPECT_EQ(leaks[0].at("exhausted_in_s"), 0);
}

TEST(Limits, ALeakThatHasUsedUpItsResourceStillGetsAVerdict) {
  Launch files = Handles("files", 9);
  files.while_running = [](Child& child) {
    child.AwaitOutput("ready");
    const rlimit limit{500, 500};
    EXPECT_EQ(prlimit(child.pid(), RLIMIT_NOFILE, &limit, nullptr), 0);
  };
  Launch buffers = Handles("buffers", 9);
  buffers.flags = {"-XX:MaxDirectMemorySize=32100k"};
  AtOnce({[&] { ExpectFull(files, "@file", "ulimit -n"); },
          [&] { ExpectFull(buffers, "@buffer", "-XX:MaxDirectMemorySize"); }});
}

constexpr char kTables[] = R"(
[[resource]]
resource = "descriptors"
kind = "connection"
class = "Handles$Pool"
acquire = ["borrow"]
release = ["giveBack", "Handles$Connection#close"]

[[resource]]
resource = "native"
kind = "slab"
class = "Handles$Slabs"
acquire = ["take"]
release = ["drop"]
bytes = "argument 1"

[[resource]]
resource = "native"
kind = "mistake"
acquire = ["Handles#query"]
release = ["Handles#render"]
bytes = "argument 1"

[[resource]]
resource = "threads"
kind = "misspelt"
acquire = ["Handles$Slabs#take"]
release = ["Handles$Slabs#Drop", "Handles.Slabs#drop"]
)";

TEST(Tables, AddAPoolOfObjectsOrOfNumbers) {
  Launch launch = Handles("pools", 6);
  launch.options = "spec=pools.toml";
  launch.files = {{"pools.toml", kTables}};
  const Json report = RunOn(HostJdk(), launch).report;
  std::map<std::string, std::pair<int, int64_t>> found;
  for (const Json& leak : report.at("leaks"))
    found[leak.at("type")] = {leak.at("line"), leak.at("amount")};
  EXPECT_EQ(found, (decltype(found){{"connection", {LineOf(kHandles, "@connection"), 150}},
                                    {"slab", {LineOf(kHandles, "@slab"), 300 * 10'000}}}));
  EXPECT_THAT(report.at("notes").dump(), HasSubstr("Handles.Slabs, which has not loaded"));
  ASSERT_EQ(report.at("skipped").size(), 2) << report.at("skipped");
  EXPECT_THAT(report.at("skipped")[0].at("reason"),
              HasSubstr("pools.toml:17 names it, but it is static"));
  EXPECT_THAT(report.at("skipped")[1].at("reason"), HasSubstr("declares no such method"));
}

TEST(Findings, OfTheCheckerOnTheSameLineJoinTheVerdict) {
  const std::string jar = PathOf("tests/resources/cases/programs.jar");
  const Outcome outcome = RunOn(HostJdk(), {.main = "DirectoryListing",
                                            .arguments = {"leak", "6"},
                                            .options = "",
                                            .classpath = {jar},
                                            .out = _});
  const std::string sites = outcome.folder + "/sites.json";
  Weft({"sites", jar, "--spec", "jdk", "-o", sites});
  const std::string out = outcome.folder + "/weft-out";
  const Json leaks =
      Json::parse(Weft({"report", out, "--sites", sites, "--format", "json"})).at("leaks");
  EXPECT_EQ(leaks.at(0).at("findings").at(0).at("rule"), "unclosed-path-stream");
  EXPECT_THAT(Weft({"report", out, "--sites", sites}), HasSubstr("the rule unclosed-path-stream"));
}

// Asks until it has a verdict.
Json AwaitLeaks(const std::string& pid, const std::string& out) {
  constexpr int kPatience = 30;
  Json leaks;
  for (int asked = 0; asked < kPatience && leaks.empty(); ++asked) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    Weft({"dump", pid});
    leaks = Json::parse(Weft({"report", out, "--format", "json"})).at("leaks");
  }
  return leaks;
}

void ExpectLeakAfterEachAttach(int jdk) {
  Launch launch = Handles("files", 100);
  launch.agent = Agent::kNone;
  launch.flags = {"-XX:-CheckJNICalls"};
  if (jdk >= 21) launch.flags.push_back("-XX:+EnableDynamicAgentLoading");
  launch.status = -SIGKILL;
  launch.while_running = [](Child& child) {
    const std::string pid = absl::StrCat(child.pid());
    child.AwaitOutput("ready");
    for (const char* name : {"/first", "/second"}) {
      Weft({"attach", pid, "--out", child.folder() + name});
      const Json leaks = AwaitLeaks(pid, child.folder() + name);
      Weft({"detach", pid});
      EXPECT_EQ(leaks.size(), 1) << leaks;
      if (leaks.empty()) break;
      EXPECT_EQ(leaks[0].at("resource"), "descriptors");
      EXPECT_EQ(leaks[0].at("line"), LineOf(kHandles, "@file"));
      EXPECT_EQ(leaks[0].at("holder"), "Handles.kept");
    }
    child.Signal(SIGKILL);
  };
  RunOn(jdk, launch);
}

TEST(Attach, FindsWhatIsAcquiredFromThenOnAndCanBeRepeated) {
  AtOnce({[] { ExpectLeakAfterEachAttach(8); }, [] { ExpectLeakAfterEachAttach(25); }});
}

TEST(Injection, OfEachResourceIsFoundAtItsLine) {
  std::vector<std::function<void()>> checks;
  for (const std::string resource :
       {"direct", "threads", "descriptors", "class_loaders", "native"}) {
    checks.emplace_back([resource] {
      Launch launch = Handles("pools", 6);
      launch.options = "spec=leak.toml";
      launch.flags = {"-XX:-CheckJNICalls"};
      launch.files = {
          {"leak.toml", "[[inject]]\nsites = 'Handles$Pool#borrow'\npercent = 50\nresource = '" +
                            resource + "'"}};
      const Json leaks = RunOn(HostJdk(), launch).report.at("leaks");
      ASSERT_EQ(leaks.size(), 1) << resource << leaks;
      EXPECT_EQ(leaks[0].at("resource"), resource);
      EXPECT_EQ(leaks[0].at("line"), LineOf(kHandles, "return new Connection")) << resource;
    });
  }
  AtOnce(checks);
}

}  // namespace
}  // namespace weft::jvm
