#include "cli/test_shell.h"
#include "gmock/gmock.h"

namespace weft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr char kLeaky[] = R"(package a;
import java.io.*;
class Leaky {
  void read(String path) throws IOException { new FileInputStream(path).read(); }
  Object first(java.util.List<String> list) { return list.iterator().next(); }
})";

TEST(Check, RanksFindingsInSourcesAndSkipsWhatDoesNotCompile) {
  WriteTestFile("src/a/Leaky.java", kLeaky);
  WriteTestFile("src/a/Needy.java", "package a; class Needy extends gone.Base {}");
  const Outcome outcome = Shell("weft check src --sources src --fail-on violation");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("1. a.Leaky:4 breaks unclosed"),
                                 HasSubstr("new FileInputStream(path).read();"),
                                 HasSubstr("2. a.Leaky:5 breaks iterator"),
                                 HasSubstr("Skipped src/a/Needy.java")));
}

TEST(Check, ABaselineOutlivesMovedLinesAndHidesNothingNew) {
  WriteTestFile("old/Leaky.java", kLeaky);
  std::string moved = absl::StrCat("\n\n", kLeaky);
  WriteTestFile("moved/Leaky.java", moved);
  moved.insert(moved.find("read(); }") + 7, "\nnew FileInputStream(path).read();");
  WriteTestFile("worse/Leaky.java", moved);
  EXPECT_EQ(Shell("weft check old -o base.json && weft check moved --baseline base.json --fail-on "
                  "violation")
                .status,
            0);
  EXPECT_THAT(Shell("weft check worse --baseline base.json").out, HasSubstr("1 violation found"));
  EXPECT_THAT(Shell("echo '[]' > base.json; weft check worse --baseline base.json").err,
              HasSubstr("base.json: not what weft check"));
}

TEST(Check, ASuppressionNeedsAReasonAndShowsIt) {
  WriteTestFile("Leaky.java", kLeaky);
  const std::string table = "[[suppress]]\nrule = 'iterator'\nsites = 'a.Leaky#first'\n";
  WriteTestFile("bare.toml", table);
  WriteTestFile("known.toml", table + "reason = 'Never empty.'");
  EXPECT_THAT(Shell("weft check Leaky.java --suppress bare.toml").err,
              HasSubstr("bare.toml:1: suppress: needs the key \"reason\""));
  EXPECT_THAT(Shell("weft check Leaky.java --suppress known.toml").out,
              AllOf(HasSubstr("breaks unclosed"), Not(HasSubstr("breaks iterator")),
                    HasSubstr("known.toml:1 suppresses 1 finding: Never empty.")));
}

TEST(Check, HoldsAGuardAgainstTheJdksClasses) {
  WriteTestFile("Leaky.java", kLeaky);
  WriteTestFile("Door.java", "interface Door extends java.io.Closeable {}");
  const auto check = [](std::string_view type, std::string_view call,
                        std::string_view setting = "") {
    WriteTestFile("own.toml",
                  absl::StrCat("[[guard]]\nname = 'own'\ntype = '", type,
                               "'\n[[guard.on]]\ncall = '", call, "'\nrequires = ['false']"));
    return Shell(absl::StrCat("javac -d built Leaky.java Door.java && ", setting,
                              " weft check built --spec own.toml"));
  };
  EXPECT_THAT(check("java.util.List", "iterator()").out, HasSubstr("a.Leaky:5 breaks own"));
  const Outcome misspelt = check("java.util.List", "forEahc(_)");
  EXPECT_EQ(misspelt.status, 2);
  EXPECT_THAT(misspelt.err, AllOf(HasSubstr("own.toml:"), HasSubstr("did you mean \"forEach\"")));
  EXPECT_THAT(check("Door", "clsoe()").err, HasSubstr("did you mean \"close\""));
  EXPECT_THAT(check("java.util.Lits", "iterator()").out,
              HasSubstr("describes java.util.Lits, which is not among"));
  EXPECT_THAT(check("java.util.List", "iterator()", "JAVA_HOME=built").out,
              AllOf(HasSubstr("a.Leaky:5 breaks own"), HasSubstr("were not held against")));
}

}  // namespace
}  // namespace weft
