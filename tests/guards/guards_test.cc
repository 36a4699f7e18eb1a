// What guards do beyond finding the right lines.

#include <random>

#include "absl/strings/str_cat.h"
#include "classfile/testing/jdks.h"
#include "gtest/gtest.h"
#include "tests/guards/marks.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Launch Channels(const std::string& more = "") {
  return CasesOf("Channels", absl::StrCat("track=off,spec=", SpecPath("specs/channel.toml"), more));
}

TEST(Violation, HasItsCountStackAndCause) {
  const Outcome outcome = RunOn(HostJdk(), Channels());
  for (const Json& violation : outcome.report.at("violations"))
    EXPECT_EQ(violation.at("count"), 1) << violation;
  const Json violation = Select(outcome.report.at("violations"), {.method = "part"}).at(0);
  EXPECT_EQ(violation.at("stack").at(1).at("method"), "acrossFields");
  EXPECT_EQ(violation.at("set_by").at("method"), "stop");
}

TEST(Violation, CanBeThrownInPlaceOfTheCall) {
  Launch launch = Channels(",on-violation=throw");
  launch.out =
      AllOf(HasSubstr("refused weft.api.GuardViolationException\n"),
            HasSubstr("privateField weft.api.PredicateViolationException\n"),
            HasSubstr("reference weft.api.GuardViolationException\n"), Not(HasSubstr("proper")));
  RunOnEach(launch, [](const Outcome&) {});
}

TEST(SpecClass, TravelsInMetadata) {
  const std::string sites = classfile::NewFolder() + "/sites.json";
  Weft({"sites", PathOf(kCases), "--spec", SpecPath("specs.jar"), "-o", sites});
  const Outcome outcome = RunOn(HostJdk(), CasesOf("Accounts", "track=off,sites=" + sites));
  EXPECT_EQ(Reported(outcome.report, "Accounts", false), Marked("Accounts", "run"));
}

TEST(Spec, ThatMissesItsClassStopsTheRun) {
  Launch launch = CasesOf("Channels", "spec=bad.toml");
  launch.files["bad.toml"] =
      "[[guard]]\nname = 'a'\ntype = 'Channels.Channel'\n[[guard.on]]\ncall = 'conect'\nforbidden "
      "= true\n";
  launch.status = 2;
  launch.captures = false;
  launch.err = AllOf(HasSubstr("bad.toml:5"), HasSubstr("connect"));
  RunOn(HostJdk(), launch);
}

// A pack is not checked against the JDK's classes, but a user's copy of it is.
TEST(Pack, IsAValidSpecOfOnesOwn) {
  for (const char* pack : {"jdk", "jdk-strict", "crypto"}) {
    const Outcome outcome = RunOn(
        HostJdk(), CasesOf("Taste", absl::StrCat("track=off,spec=",
                                                 PathOf(absl::StrCat("specs/packs/", pack)))));
    EXPECT_GT(outcome.report.at("guards").at("rules").size(), 0) << pack;
  }
}

TEST(Wrapper, StandsInWhereAnObjectIsConstructedOrReturned) {
  RunOnEach({.main = "Wrapped",
             .options = "spec=wrap.toml",
             .classpath = {kCases},
             .files = {{"wrap.toml", R"(wrap = [
               { class = "java.util.ArrayList", methods = ["new"], wrapper = "Wrapped$Checked" },
               { class = "java.util.Collections", methods = ["singletonList"], wrapper = "Wrapped$Checked" }])"}},
             .out = "Wrapped$Checked\njava.util.ArrayList\nWrapped$Checked\n"},
            [](const Outcome&) {});
}

// A statement over the iterator `it`, on lines of its own.
std::string RandomStatement(std::mt19937& random, int depth) {
  const auto block = [&] {
    return absl::StrCat("{\n", RandomStatement(random, depth - 1),
                        RandomStatement(random, depth - 1), "}\n");
  };
  switch (random() % (depth == 0 ? 5 : 11)) {
    case 0:
      return "if (it.hasNext())\nit.next();\n";
    case 1:
      return random() % 3 == 0 ? "it.next();\n" : "it.hasNext();\n";
    case 2:
      return random() % 3 == 0 ? "it.remove();\n" : "list.size();\n";
    case 3:
      return random() % 3 == 0 ? "list.add(0);\n" : "if (!it.hasNext()) return;\nit.next();\n";
    case 4:
      return random() % 3 == 0 ? "it = list.iterator();\n" : "for (int x : list) sum += x;\n";
    case 5:
    case 6:
      return "if (it.hasNext()) " + block();
    case 7:
      return absl::StrCat("if (DICE.nextBoolean()) ", block(), "else ", block());
    case 8:
      return "while (DICE.nextInt(3) > 0) " + block();
    case 9:
      return "while (it.hasNext() && DICE.nextInt(9) > 0) " + block();
    default:
      return absl::StrCat("try ", block(), "catch (RuntimeException e", depth, ") ", block());
  }
}

std::string RandomProgram(int methods) {
  std::mt19937 random(1);
  std::string source =
      "import java.util.*;\npublic class Made { static Random DICE = new Random(1); static int "
      "sum;\n";
  std::string calls;
  for (int i = 0; i < methods; ++i) {
    absl::StrAppend(&source, "static void m", i,
                    "(List<Integer> list) { Iterator<Integer> it = list.iterator();\n",
                    RandomStatement(random, 2), "}\n");
    absl::StrAppend(
        &calls, "try { m", i,
        "(new ArrayList<>(Collections.nCopies(n % 4, 1))); } catch (RuntimeException e) {}\n");
  }
  return absl::StrCat(source,
                      "public static void main(String[] a) { for (int n = 0; n < 40; n++) {", calls,
                      "}}}\n");
}

// Returns the folder of the class `Made`.
std::string Compile(const std::string& source) {
  std::string folder = classfile::NewFolder();
  classfile::RunTool("javac", {classfile::WriteFile(folder + "/Made.java", source)});
  return folder;
}

struct BothWays {
  Outcome all;
  Outcome residue;
};

// The violations, without their stacks, must be the same.
BothWays RunBothWays(Launch launch, Words inputs) {
  const std::string sites = classfile::NewFolder() + "/sites.json";
  inputs.insert(inputs.begin(), {"sites", "--spec", "jdk", "--spec", "crypto", "-o", sites});
  Weft(inputs);
  launch.options = "track=off,spec=jdk,spec=crypto";
  BothWays runs{RunOn(HostJdk(), launch)};
  launch.options += ",sites=" + sites;
  runs.residue = RunOn(HostJdk(), launch);
  const auto essence = [](const Outcome& run) {
    Json violations = run.report.at("violations");
    for (Json& violation : violations) violation.erase("stack");
    return violations;
  };
  EXPECT_EQ(essence(runs.all), essence(runs.residue));
  const Json& guards = runs.residue.report.at("guards");
  EXPECT_GT(guards.at("removed"), 0);
  std::cout << guards.at("removed") << " guards removed, " << guards.at("woven") << " woven, "
            << runs.all.report.at("violations").size() << " violations\n";
  return runs;
}

TEST(Residue, KeepsAGuardWhoseOperandChangedBeforeAnException) {
  const std::string folder = Compile(R"(public class Made {
    public static void main(String[] a) throws Exception {
      javax.crypto.KeyGenerator keys = javax.crypto.KeyGenerator.getInstance("HmacSHA256");
      int bits = 128;
      try { bits -= 64; Integer.parseInt(""); } catch (RuntimeException e) { keys.init(bits); }
    }})");
  const BothWays runs =
      RunBothWays({.main = "Made", .classpath = {folder}}, {folder + "/Made.class"});
  EXPECT_EQ(runs.residue.report.at("violations").size(), 1);
}

TEST(Residue, KeepsAGuardOnAClassWhoseAncestorsAreNotKnown) {
  const std::string folder = Compile(R"(public class Made extends java.util.logging.StreamHandler {
    public static void main(String[] a) { new Made().flush(); }})");
  classfile::WriteFile(folder + "/a.toml",
                       "[[guard]]\nname = 'a'\ntype = 'java.util.logging.Handler'\non = [{ call = "
                       "'flush', forbidden = true }]");
  Weft({"sites", folder + "/Made.class", "--spec", folder + "/a.toml", "-o", folder + "/a.json"});
  const Outcome outcome = RunOn(
      HostJdk(), {.main = "Made",
                  .options = absl::StrCat("spec=", folder, "/a.toml,sites=", folder, "/a.json"),
                  .classpath = {folder}});
  EXPECT_EQ(outcome.report.at("violations").size(), 1);
}

TEST(Guard, LeavesACorrectProgramAloneWhereItCannotSee) {
  const std::string folder = Compile(R"(import java.util.*; public class Made {
    void open() {}
    void put(Object value) {}
    public static void main(String[] a) {
      Made made = new Made();
      ((Runnable & java.io.Serializable) made::open).run();
      made.put(new HashMap<>(Map.of(1, 2)).entrySet().iterator().next());
    }})");
  const Outcome outcome = RunOn(HostJdk(), {.main = "Made",
                                            .options = "spec=a.toml,on-violation=throw",
                                            .classpath = {folder},
                                            .files = {{"a.toml", R"([[guard]]
        name = 'a'
        type = 'Made'
        flags = { open = false }
        on = [{ call = 'open', then = { open = true } }, { call = 'put(_ value)', requires = ['value.size() < 9', 'open'] }])"}}});
  EXPECT_EQ(outcome.report.at("violations").at(0).at("certainty"), "possible");
}

TEST(Residue, FindsTheSameInGeneratedPrograms) {
  const std::string folder = Compile(RandomProgram(400));
  const BothWays runs =
      RunBothWays({.main = "Made", .classpath = {folder}}, {folder + "/Made.class"});
  EXPECT_GT(runs.all.report.at("violations").size(), 50);
}

class RealPrograms : public testing::TestWithParam<std::pair<Words, Words>> {};

TEST_P(RealPrograms, KeepTheirChecksumAndTheirViolations) {
  const auto& [arguments, jars] = GetParam();
  Launch launch = {.main = "bench.Workloads",
                   .arguments = arguments,
                   .classpath = WithSystemJars(PathOf("tests/bench/workloads.jar"), jars),
                   .out = testing::_};
  const BothWays runs = RunBothWays(launch, launch.classpath);
  launch.agent = Agent::kNone;
  const int64_t checksum = Printed(RunOn(HostJdk(), launch), "CHECKSUM");
  EXPECT_EQ(Printed(runs.all, "CHECKSUM"), checksum);
  EXPECT_EQ(Printed(runs.residue, "CHECKSUM"), checksum);
  EXPECT_EQ(runs.all.report.at("skipped"), Json::array());
}

INSTANTIATE_TEST_SUITE_P(
    Bench, RealPrograms,
    testing::Values(
        std::pair<Words, Words>{{"h2", "3000", "1"}, {"h2"}},
        std::pair<Words, Words>{{"json", "50", "1"},
                                {"jackson-core", "jackson-databind", "jackson-annotations"}},
        std::pair<Words, Words>{{"xslt", "3", "1"}, {"xalan2", "serializer", "xercesImpl"}}));

}  // namespace
}  // namespace weft::jvm
