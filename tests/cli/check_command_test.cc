#include "gmock/gmock.h"
#include "tests/cli/test_shell.h"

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

TEST(Check, LeavesOutWhatAFieldMayRuleOutAndSaysSo) {
  WriteTestFile("Head.java",
                "class Head { java.util.List<String> all; Object first() { return "
                "all.iterator().next(); } }");
  const Outcome plain = Shell("weft check Head.java --fail-on violation");
  EXPECT_EQ(plain.status, 0);
  EXPECT_THAT(plain.out, HasSubstr("Left out: 1 finding of low rank"));
  EXPECT_THAT(Shell("weft check Head.java --all").out, HasSubstr("breaks iterator"));
}

TEST(Check, AModelSaysWhatAMethodDoesWhereItsBytecodeCannot) {
  WriteTestFile("Sums.java", R"(import java.io.*;
class Sums {
  static native int sum(InputStream in);
  static native InputStream wrap(InputStream in);
  int dropped(File file) throws IOException { return sum(new FileInputStream(file)); }
  int wrapped(File file) throws IOException { return wrap(new FileInputStream(file)).read(); }
  void closed(File file) throws IOException { wrap(new FileInputStream(file)).close(); }
})");
  WriteTestFile("sums.toml",
                "[[model]]\ntype = 'Sums'\ncall = 'sum(_ in)'\nreads = 'in'\n"
                "[[model]]\ntype = 'Sums'\ncall = 'wrap(_ in)'\nwraps = 'in'");
  EXPECT_THAT(Shell("weft check Sums.java").out, Not(HasSubstr("breaks")));
  EXPECT_THAT(Shell("weft check Sums.java --spec sums.toml").out,
              AllOf(HasSubstr("Sums:5 breaks unclosed"), HasSubstr("Sums:6 breaks unclosed"),
                    Not(HasSubstr("Sums:7"))));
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

void ExpectGap(const std::string& arguments, const std::string& why) {
  const std::string check = "weft check " + arguments;
  const Outcome outcome = Shell(check + " --fail-on violation --format sarif");
  EXPECT_EQ(outcome.status, 2) << arguments;
  EXPECT_THAT(outcome.err, HasSubstr(why));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(why), HasSubstr(R"("executionSuccessful": false)"),
                                 HasSubstr(R"("results": [])")));
  EXPECT_EQ(Shell(check).status, 0) << arguments;
}

TEST(Check, FailsClosedOnWhatItSkips) {
  WriteTestFile("Leaky.java", kLeaky);
  WriteTestFile("Fine.java", "class Fine {} class Odd { int f() { return 0x1234; } }");
  WriteTestFile("Needy.java", "class Needy extends gone.Base {}");
  WriteTestFile("kotlin/Shop.kt", "class Shop");
  WriteTestFile("odd.toml", "[[suppress]]\nsites = 'Odd#f'\nreason = 'Read by eye.'");
  ASSERT_EQ(Shell(R"(set -e; javac -d built Fine.java Leaky.java; mkdir empty cut odd
      for to in cut odd; do cp built/Fine.class $to; done; head -c 30 built/Odd.class > cut/Odd.class
      LC_ALL=C sed 's/\x11\x12\x34/\xfe\x12\x34/' built/Odd.class > odd/Odd.class
      weft check built/Fine.class --fail-on violation)")
                .status,
            0);
  ExpectGap("cut", "Skipped cut/Odd.class");
  ExpectGap("odd", "Skipped Odd#f");
  ExpectGap("built/Fine.class Needy.java", "Skipped Needy.java");
  ExpectGap("built/Fine.class kotlin", "Skipped kotlin/Shop.kt");
  ExpectGap("built/Fine.class empty", "empty holds no classes");
  EXPECT_EQ(Shell("weft check empty --fail-on violation").status, 2);
  EXPECT_EQ(Shell("weft check odd --suppress odd.toml --fail-on violation").status, 0);
  const Outcome both = Shell("weft check cut built/a --fail-on violation");
  EXPECT_EQ(both.status, 1);
  EXPECT_THAT(both.err, AllOf(HasSubstr("2 violations"), HasSubstr("Skipped cut/Odd.class")));
}

TEST(Check, FailsClosedWithoutARuleThatItCanCheck) {
  WriteTestFile("Leaky.java", kLeaky);
  ASSERT_EQ(Shell("javac -d built Leaky.java").status, 0);
  const std::string never = "\n[[guard.on]]\ncall = 'clear()'\nrequires = ['false']";
  const std::string guard = "[[guard]]\nname = 'own'\ntype = 'java.util.";
  WriteTestFile("runtime.toml", guard + "List'\nonly = 'runtime'" + never);
  WriteTestFile("misspelt.toml", guard + "Lits'" + never);
  WriteTestFile("kept.toml", guard + "List'" + never);
  ExpectGap("built --spec runtime.toml", "No rule can be checked");
  ExpectGap("built --spec misspelt.toml", "No rule describes a class");
  EXPECT_EQ(Shell("weft check built --spec kept.toml --fail-on violation").status, 0);
}

TEST(Check, ChecksEveryClassOfOneNameAndPlacesItInItsModule) {
  WriteTestFile(".git", "");
  WriteTestFile("one/src/main/java/a/Leaky.java", "package a; class Leaky {}");
  WriteTestFile("two/src/main/java/a/Leaky.java", kLeaky);
  ASSERT_EQ(Shell("for m in one two; do javac -d $m/target $m/src/main/java/a/*; done").status, 0);
  for (const std::string inputs : {"target ../two/target", "../two/src", "../two"}) {
    const Outcome outcome =
        Shell("cd one; weft check --fail-on violation --format sarif " + inputs);
    EXPECT_EQ(outcome.status, 1) << inputs;
    EXPECT_THAT(outcome.err, HasSubstr("2 violations"));
    EXPECT_THAT(outcome.out, AllOf(HasSubstr(R"("uri": "two/src/main/java/a/Leaky.java")"),
                                   Not(HasSubstr("one/src"))));
  }
}

}  // namespace
}  // namespace weft
