// Each program is checked, run with every guard, and run with the guards that no proof removed.

#include "absl/strings/str_cat.h"
#include "classfile/testing/jdks.h"
#include "gtest/gtest.h"
#include "tests/guards/marks.h"

namespace weft::jvm {
namespace {

struct Program {
  friend void PrintTo(const Program& program, std::ostream* out) { *out << program.name; }

  std::string name;
  Words specs;
};

class Rules : public testing::TestWithParam<Program> {
 protected:
  static Words WithSpecs(Words command) {
    for (const std::string& spec : GetParam().specs)
      command.insert(command.end(), {"--spec", SpecPath(spec)});
    return command;
  }

  static Launch Guarded(std::string options) {
    for (const std::string& spec : GetParam().specs)
      absl::StrAppend(&options, ",spec=", SpecPath(spec));
    return CasesOf(GetParam().name, options);
  }

  const std::string name_ = GetParam().name;
};

TEST_P(Rules, CheckFindsTheMarkedLines) {
  const Json report = Json::parse(Weft(WithSpecs({"check", PathOf(kCases), "--format", "json"})));
  EXPECT_EQ(Reported(report, name_, true), Marked(name_, "static"));
  EXPECT_EQ(report.at("skipped"), Json::array());
  for (const Json& violation : report.at("violations")) {
    EXPECT_TRUE(violation.at("certainty") == "certain" || !violation.at("path").empty())
        << violation;
  }
}

TEST_P(Rules, GuardsFindTheMarkedLinesAndChangeNothing) {
  for (const int jdk : Jdks()) {
    SCOPED_TRACE(jdk);
    Launch launch = Guarded(jdk == 11 ? "track=exact" : jdk == 21 ? "track=adaptive" : "track=off");
    const Outcome guarded = RunOn(jdk, launch);
    EXPECT_EQ(Reported(guarded.report, name_, false), Marked(name_, "run"));
    launch.agent = Agent::kNone;
    EXPECT_EQ(guarded.out, RunOn(jdk, launch).out);
  }
}

TEST_P(Rules, TheResidueFindsTheSameAndTheReportJoinsBothViews) {
  const std::string sites = classfile::NewFolder() + "/sites.json";
  Weft(WithSpecs({"sites", PathOf(kCases), "-o", sites}));
  const Outcome outcome = RunOn(HostJdk(), Guarded("track=off,sites=" + sites));
  EXPECT_EQ(Reported(outcome.report, name_, false), Marked(name_, "run"));

  Json joined = Json::parse(
      Weft({"report", outcome.folder + "/weft-out", "--sites", sites, "--format", "json"}));
  Breaches either = Marked(name_, "run");
  for (const auto& breach : Marked(name_, "static")) {
    if (!either.contains(breach)) either.insert(breach);
  }
  EXPECT_EQ(Reported(joined, name_, true), either);
  std::erase_if(joined.at("violations").get_ref<Json::array_t&>(),
                [](const Json& violation) { return violation.at("found") != "both"; });
  EXPECT_EQ(Reported(joined, name_, true), Marked(name_, "both alone"));
}

INSTANTIATE_TEST_SUITE_P(
    Programs, Rules,
    testing::Values(Program{"Iteration", {"jdk"}}, Program{"Resources", {"jdk"}},
                    Program{"Taste", {"jdk-strict"}}, Program{"Crypto", {"crypto"}},
                    Program{"Channels", {"specs/channel.toml"}}, Program{"Accounts", {"specs.jar"}},
                    Program{"Vaults", {"specs/Vault.crysl", "specs/Dice.crysl"}},
                    Program{"Safes",
                            {"specs/Safe.crysl", "specs/Bank.crysl", "specs/Lock.crysl",
                             "specs/Die.crysl"}},
                    Program{"Gates", {"specs/Gate.crysl", "specs/Bell.crysl"}}));

}  // namespace
}  // namespace weft::jvm
