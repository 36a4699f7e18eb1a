// Sampling, and the escape facts that replace it. Twice a 99% bound is over five standard
// deviations, so all of these together fail by chance less than once in 10,000 runs.

#include <array>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::HasSubstr;

TEST(Adaptive, PeriodsAndLateLeaksDoNotFoolTheSample) {
  ExpectCommentsOnEach({.main = "Busy", .options = ""});
}

TEST(Adaptive, NorWithoutTheHeapSampler) {
  ExpectCommentsOnEach({.main = "Busy", .options = "indirect=off", .oldest_jdk = 25});
}

Outcome RunRemoved(int jdk, const std::string& mode) {
  Outcome outcome =
      RunOn(jdk, {.main = "Removed", .arguments = {mode}, .options = "", .out = HasSubstr("MADE")});
  // Of the last 2,000,000 objects.
  EXPECT_LE(Printed(outcome, "BYTES"), 2'000'000) << "JDK " << jdk;
  EXPECT_EQ(Sum(outcome, {.method = "next"}, "allocated"), Printed(outcome, "MADE"));
  return outcome;
}

TEST(Adaptive, LetsTheJitRemoveObjects) {
  for (const int jdk : Jdks())
    EXPECT_EQ(Sum(RunRemoved(jdk, "drop"), {.method = "next"}, "live"), 0);
}

TEST(Adaptive, WakesARestingRowOnceItsObjectsAreKept) {
  const Outcome outcome = RunRemoved(8, "leak");
  const int64_t kept = Printed(outcome, "KEPT");
  const int64_t live = Sum(outcome, {.method = "next"}, "live");
  EXPECT_GT(live, 0);
  EXPECT_LE(std::abs(live - kept), 2 * Sum(outcome, {.method = "next"}, "live_error"));
}

TEST(Adaptive, AWideProgramIsCountedExactlyAndItsEstimatesHold) {
  constexpr int kSites = 800;
  std::string source =
      "public class Wide { static final java.util.List<Object> KEPT = new java.util.ArrayList<>(); "
      "static Object sink;\n"
      "static void use(Object made, int round) { sink = made; if (round % 4 == 0) KEPT.add(made); "
      "}\n";
  std::string calls;
  for (int site = 0; site < kSites; ++site) {
    absl::StrAppend(&source, "static void m", site, "(int round) { use(new Wide(), round); }\n");
    absl::StrAppend(&calls, "m", site, "(i);");
  }
  absl::StrAppend(&source,
                  "public static void main(String[] args) { for (int i = 0; i < 2000; i++) {",
                  calls, "} sink = null; } }");
  const std::string folder = classfile::NewFolder();
  classfile::RunTool("javac", {"-d", folder, classfile::WriteFile(folder + "/Wide.java", source)});
  const Outcome outcome = RunOn(HostJdk(), {.main = "Wide", .options = "", .classpath = {folder}});
  const std::vector<Json> rows =
      Select(outcome.report.at("sites"), {.kind = "new", .type = "Wide"});
  ASSERT_EQ(rows.size(), kSites);
  int within_bound = 0;
  for (const Json& row : rows) {
    EXPECT_EQ(row.at("allocated"), 2000);
    within_bound += std::abs(row.at("live").get<int>() - 500) <= row.value("live_error", 0) ? 1 : 0;
  }
  EXPECT_GT(within_bound, kSites * 95 / 100);
}

TEST(Stacks, TellWhichCallerKeeps) {
  RunOnEach({.main = "Helper", .options = ""}, [](const Outcome& outcome) {
    const auto file = std::filesystem::directory_iterator(outcome.folder + "/weft-out");
    const Json profile = Json::parse(classfile::ReadFile(file->path())).at("profile");
    std::map<std::string, std::array<double, 2>> by_stack;  // Bytes, and live bytes.
    for (const Json& stack : profile.at("stacks")) {
      std::string methods;
      for (const size_t frame : stack.at(3))
        methods += profile.at("frames").at(frame).at("method").get<std::string>() + " ";
      by_stack[methods][0] += stack.at(1).get<double>();
      by_stack[methods][1] += stack.at(2).get<double>();
    }
    const auto [kept, kept_live] = by_stack["make keep main "];
    const auto [churned, churned_live] = by_stack["make churn main "];
    EXPECT_GT(kept, 0);
    EXPECT_EQ(kept_live, kept);
    EXPECT_GT(churned, 0);
    EXPECT_LT(churned_live, churned / 2);
  });
}

class Metadata : public testing::Test {
 protected:
  // A folder with a `Receiver` that keeps its parcels, which the metadata has not seen.
  static std::string LaterBuild() {
    std::string folder = classfile::NewFolder();
    const std::string source =
        absl::StrReplaceAll(classfile::ReadFile("tests/jvm/programs/Relay.java"),
                            {{"// Drops it.", "KEPT.add(parcel);"}});
    classfile::RunTool("javac", {"-J-XX:TieredStopAtLevel=1", "-g", "--release", "8",
                                 classfile::WriteFile(folder + "/Relay.java", source)});
    std::filesystem::remove(folder + "/Relay.class");
    return folder;
  }

  void SetUp() override { Weft({"sites", kPrograms, "-o", sites_}); }

  const std::string sites_ = classfile::NewFolder() + "/sites.json";
  const Where parcels_ = {.method = "send", .type = "long[]"};
};

TEST_F(Metadata, ProvesWhatOneClassAloneCannot) {
  Launch launch = {.main = "Relay", .arguments = {"0"}, .options = "indirect=off"};
  EXPECT_GT(Sum(RunOn(HostJdk(), launch), parcels_, "live_error"), 0);
  launch.options += ",sites=" + sites_;
  const Outcome outcome = RunOn(HostJdk(), launch);
  EXPECT_EQ(Sum(outcome, parcels_, "freed"), 200000);
  EXPECT_EQ(Sum(outcome, parcels_, "live_error"), 0);
}

TEST_F(Metadata, IsComparedWithClassesThatNeverRan) {
  const auto notes = [&](const Words& classpath) {
    const Outcome outcome = RunOn(HostJdk(), {.main = "Basics", .classpath = classpath});
    const Json report = Json::parse(
        Weft({"report", outcome.folder + "/weft-out", "--sites", sites_, "--format", "json"}));
    return report.at("notes").dump();
  };
  EXPECT_EQ(notes({kPrograms}), "[]");
  const std::string later_build = LaterBuild();
  const std::string jar = classfile::NewFolder() + "/later.jar";
  classfile::RunTool("jar", {"cf", jar, "-C", later_build, "."});
  for (const std::string& place : {later_build, jar})
    EXPECT_THAT(notes({place, kPrograms}),
                HasSubstr("differs from the program in 1 class, such as Re"));
  EXPECT_EQ(notes({kPrograms, jar}), "[]");
}

TEST_F(Metadata, IsNeverAppliedWhenStale) {
  const std::string later_build = LaterBuild();
  // In the second case the changed class loads long after the site became busy.
  for (const char* from : {"0", "100000"}) {
    for (const char* indirect : {"off", "sampled"}) {
      RunOnEach({.main = "Relay",
                 .arguments = {from},
                 .options = "sites=" + sites_ + ",indirect=" + indirect,
                 .oldest_jdk = 21,
                 .classpath = {later_build, kPrograms}},
                [&](const Outcome& outcome) {
                  EXPECT_THAT(outcome.report.at("notes").dump(), HasSubstr("out of date"));
                  EXPECT_LE(std::abs(Sum(outcome, parcels_, "live") - 200000),
                            2 * Sum(outcome, parcels_, "live_error"))
                      << "from " << from;
                });
    }
  }
}

}  // namespace
}  // namespace weft::jvm
