// Attaches to JVMs whose heaps filled before Weft came.

#include <csignal>

#include "absl/strings/str_cat.h"
#include "capture/file/capture_reader.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/expectations.h"
#include "tests/jvm/harness/launch.h"

namespace weft::jvm {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr char kNearlyFull[] = "tests/leaks/programs/NearlyFull.java";

// An unwatched JVM, and the commands that its operator has.
struct Incident {
  Child& child;
  const std::string pid = absl::StrCat(child.pid());
  const std::string out = child.folder() + "/live";

  int64_t AwaitEntries() const {
    child.AwaitOutput(" ready");
    return Printed({.out = child.out()}, "ENTRIES");
  }
  void Attach() const { Weft({"attach", pid, "--out", out}); }
  std::string Dump() const { return Weft({"dump", pid}); }
  Json Report() const { return Json::parse(Weft({"report", out, "--format", "json"})); }
  Capture Saved() const { return ReadCapture(ListCaptures(out)->front()).value(); }
};

// The JVM must live until `respond` is done, though any OutOfMemoryError would end it.
void Respond(int jdk, const std::string& filling, Words flags,
             const std::function<void(const Incident&)>& respond) {
  flags.emplace_back("-XX:+ExitOnOutOfMemoryError");
  if (jdk >= 21) flags.emplace_back("-XX:+EnableDynamicAgentLoading");
  RunOn(jdk, {.main = "NearlyFull",
              .arguments = {filling},
              .flags = std::move(flags),
              .agent = Agent::kNone,
              .classpath = {"tests/leaks/programs/programs.jar"},
              .while_running =
                  [&](Child& child) {
                    EXPECT_NO_THROW(respond({child}));
                    child.Signal(SIGKILL);
                  },
              .status = -SIGKILL,
              .out = testing::_});
}

void ExpectThreeHolders(const Incident& incident) {
  const int64_t entries = incident.AwaitEntries();
  const int line = LineOf(kNearlyFull, "ORDERS.put");
  incident.Attach();
  EXPECT_THAT(incident.Dump(),
              AllOf(ContainsRegex(absl::StrCat("Largest holders:\n  NearlyFull.ORDERS: [^\n]* "
                                               "entries, added to at NearlyFull:",
                                               line, "\n  a local variable of NearlyFull.main: ")),
                    HasSubstr("Not judged for leaks"), HasSubstr("Next: weft report /")));

  const Json report = incident.Report();
  EXPECT_EQ(report.at("judged"), false);
  const Json& holders = report.at("holders");
  EXPECT_EQ(holders.at(0).at("added_at").at(0).at("line"), line);
  EXPECT_THAT(holders.at(2).at("retained_by").dump(), HasSubstr("Thread.threadLocals"));
  int rank = 0;
  for (const auto& [type, body] : {std::pair("Order", 400), {"Step", 160}, {"Visit", 40}}) {
    const Json& holder = holders.at(rank++);
    EXPECT_EQ(holder.at("entries"), entries) << holder;
    // Headers and links depend on the collector.
    EXPECT_GT(holder.at("retained_bytes"), entries * (body + 48)) << holder;
    EXPECT_LT(holder.at("retained_bytes"), entries * (body + 160)) << holder;
    EXPECT_THAT(report.at("classes").dump(),
                HasSubstr(absl::StrCat("\"NearlyFull$", type, "\",\"objects\":", entries, "}")));
  }

  const Capture saved = incident.Saved();
  EXPECT_TRUE(saved.reason == "dump" || saved.heap.snapshots.back().reason != "dump")
      << "only a newer census may replace the dump";
}

TEST(Incident, ADumpNamesWhatFilledTheHeapBeforeTheAttach) {
  for (const int jdk : Jdks()) {
    const char* const collector = jdk < 17 ? "-XX:+UseSerialGC" : "-XX:+UseG1GC";
    Respond(jdk, "95", {"-Xmx128m", collector}, ExpectThreeHolders);
  }
  for (const char* collector : {"-XX:+UseParallelGC", "-XX:+UseZGC", "-XX:+UseShenandoahGC"})
    Respond(Jdks().back(), "70", {"-Xmx128m", collector}, ExpectThreeHolders);
}

TEST(Incident, AHeapWithNoRoomIsLeftAloneUntilItHasSome) {
  const Words flags = {"-Xmx16m", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:-UseTLAB"};
  // On JDK 25 a survivor space that takes no new object counts as free, so the program overfills.
  for (const int jdk : {Jdks().front(), Jdks(8, 21).back()}) {
    Respond(jdk, "brim", flags, [](const Incident& incident) {
      incident.child.AwaitOutput("brimful");
      Child refused({PathOf("cli/weft"), "attach", incident.pid, "--out", incident.out}, ".");
      EXPECT_EQ(refused.Wait(), 2);
      EXPECT_THAT(refused.err(), HasSubstr("its heap has no megabyte to spare"));
      classfile::WriteFile(incident.child.folder() + "/release", "now");
      incident.AwaitEntries();
      incident.Attach();
      EXPECT_THAT(incident.Dump(), HasSubstr("Reachable objects take"));
    });
  }
}

TEST(Incident, ALargeHeapIsCountedWithoutALongPause) {
  const Words flags = {"-Xmx1g", "-XX:+UseG1GC", "-Xlog:gc"};
  Respond(HostJdk(), "blocks", flags, [](const Incident& incident) {
    incident.AwaitEntries();
    incident.Attach();
    classfile::WriteFile(incident.child.folder() + "/release", "now");
    incident.child.AwaitOutput("served");
    EXPECT_THAT(incident.Dump(), AllOf(HasSubstr("NearlyFull.BLOCKS: 286.2 MiB in 3,000 entries"),
                                       HasSubstr("\nAllocated "), Not(HasSubstr("\nLive "))));
    EXPECT_THAT(incident.child.out(), AllOf(HasSubstr("Using G1"), Not(HasSubstr("Pause Full"))));
    const HeapSeries heap = incident.Saved().heap;
    EXPECT_TRUE(heap.route == "fork" || heap.censuses_taken > 1) << "the first census must fork";
  });
}

TEST(Incident, AReportBeforeAnyDumpSaysHowToGetOne) {
  Respond(HostJdk(), "5", {}, [](const Incident& incident) {
    incident.AwaitEntries();
    incident.Attach();
    const Json report = incident.Report();
    EXPECT_EQ(report.at("judged"), false);
    EXPECT_THAT(report.at("notes").dump(), HasSubstr("weft dump " + incident.pid));
    incident.Dump();
    EXPECT_THAT(incident.Report().at("notes").dump(), Not(HasSubstr("weft dump")));
  });
}

// The judge tells the application from its libraries by these.
TEST(Incident, KnowsWhereEarlierClassesCameFromWithTheMainPackageFirst) {
  for (const int jdk : Jdks()) {
    Respond(jdk, "5", {"-Xmx64m"}, [](const Incident& incident) {
      incident.AwaitEntries();
      Weft({"attach", incident.pid, "--out", incident.out, "--include", "nothing.**"});
      incident.Dump();
      const std::vector<CodeOrigin> origins = incident.Saved().heap.origins;
      ASSERT_EQ(origins.size(), 1);
      EXPECT_THAT(origins[0].location, testing::EndsWith("/programs.jar"));
      EXPECT_THAT(origins[0].packages, testing::ElementsAre("", "library"));
    });
  }
}

}  // namespace
}  // namespace weft::jvm
