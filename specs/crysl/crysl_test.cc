#include <random>
#include <regex>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "specs/crysl/crysl_rule.h"
#include "specs/crysl/parser.h"
#include "specs/rules/language/describe_expr.h"

namespace weft::crysl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr char kVault[] = R"(SPEC a.Vault
OBJECTS
  char[] secret;  // Kept.
  int rounds;
  int unused;
EVENTS
  c: Vault(secret, rounds);
  o: open();
ORDER
  c, o+
CONSTRAINTS
  rounds >= 1^2048;
  notHardCoded[secret];
  unused > 0;
)";

std::string ErrorWith(std::string_view from, std::string_view to) {
  return std::string(
      ReadRule(absl::StrReplaceAll(kVault, {{from, to}}), "V.crysl").status().message());
}

// The same expression in CrySL and as a regular expression.
std::pair<std::string, std::string> RandomOrder(std::mt19937& random, int depth) {
  const unsigned kind = depth == 0 ? 0 : random() % 4;
  if (kind == 0) {
    const std::string label(1, static_cast<char>('a' + random() % 3));
    return {label, label};
  }
  const auto [left, left_regex] = RandomOrder(random, depth - 1);
  if (kind == 1) {
    const std::string mark(1, "*+?"[random() % 3]);
    return {absl::StrCat("(", left, ")", mark), absl::StrCat("(", left_regex, ")", mark)};
  }
  const auto [right, right_regex] = RandomOrder(random, depth - 1);
  if (kind == 2) return {absl::StrCat("(", left, ", ", right, ")"), left_regex + right_regex};
  return {absl::StrCat(left, " | ", right), absl::StrCat("(", left_regex, "|", right_regex, ")")};
}

bool Accepts(const Automaton& automaton, std::string_view calls) {
  int state = 0;
  for (const char call : calls) {
    const auto next = automaton.states[state].next.find(call - 'a');
    if (next == automaton.states[state].next.end()) return false;
    state = next->second;
  }
  return automaton.states[state].accepts;
}

TEST(Order, AcceptsWhatTheRegularExpressionDoes) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    const auto [order, regex] = RandomOrder(random, 3);
    const auto syntax = Parse("SPEC a.B EVENTS a: x(); b: y(); c: z(); ORDER " + order, "f");
    ASSERT_TRUE(syntax.ok()) << syntax.status();
    const std::regex judge(regex);
    for (int word = 0; word < 60; ++word) {
      std::string calls(random() % 5, 'a');
      for (char& call : calls) call = static_cast<char>('a' + random() % 3);
      EXPECT_EQ(Accepts(*syntax->order, calls), std::regex_match(calls, judge))
          << order << " on " << calls;
    }
  }
}

TEST(Crysl, SaysWhichClausesAreNotChecked) {
  const guards::Rule rule = ReadRule(kVault, "V.crysl").value();
  EXPECT_THAT(rule.caveats,
              ElementsAre("V.crysl:13: notHardCoded[secret] can be checked only by weft check."));
  EXPECT_THAT(
      rule.omissions,
      ElementsAre("V.crysl:14: unused > 0 is never checked, as no event binds what it is about."));
}

// A rule with one event, which binds every variable, and then `sections`.
absl::StatusOr<guards::Rule> RuleWith(std::string_view sections) {
  return ReadRule(absl::StrCat("SPEC a.B OBJECTS int a; int b; double r; boolean on; String s; "
                               "byte[] x; EVENTS e: f(a, b, r, on, s, x); ",
                               sections),
                  "f");
}

// The checks of that event, with every operation in brackets.
std::string Checks(std::string_view sections) {
  const absl::StatusOr<guards::Rule> rule = RuleWith(sections);
  if (!rule.ok()) return std::string(rule.status().message());
  std::string text;
  for (const guards::Event& event : rule->events) {
    for (const guards::Check& check : event.checks) {
      absl::StrAppend(&text, text.empty() ? "" : "; ",
                      DescribeExpr(check.condition, rule->flags, event.call));
    }
  }
  return text;
}

TEST(Crysl, OperatorsBindAsInThePublishedGrammar) {
  EXPECT_EQ(Checks("CONSTRAINTS a % b * 2 + a / 4 / 2 < 9;"),
            "((a % (b * 2)) + ((a / 4) / 2)) < 9");
  EXPECT_EQ(Checks("CONSTRAINTS a < 1 == b < 2;"), "(a < 1) == (b < 2)");
  EXPECT_EQ(Checks("CONSTRAINTS on => a < 1 => b < 2;"), "!(!on || (a < 1)) || (b < 2)");
  EXPECT_EQ(Checks("REQUIRES on => p[x] || a < 1 => !q[x];"),
            "(!on || p[x]) || (!(a < 1) || !q[x])");
  EXPECT_EQ(Checks("REQUIRES p[x] || q[x] => t[x];"), "p[x] || (!q[x] || t[x])");
}

TEST(Crysl, OnlyAQuotientOfWholeNumbersIsRounded) {
  const auto rounds = [](std::string_view quotient) {
    const guards::Rule rule = RuleWith(absl::StrCat("CONSTRAINTS ", quotient, " < 1;")).value();
    return rule.events.at(0).checks.at(0).condition.operands.at(0).index == 1;
  };
  EXPECT_TRUE(rounds("a / b"));
  EXPECT_FALSE(rounds("a / r"));
}

TEST(Crysl, ALiteralTakesTheTypeOfWhatItIsComparedWith) {
  EXPECT_EQ(Checks(R"(CONSTRAINTS a in {"1", 2}; s in {256}; on == "true";)"),
            "a in [1, 2]; s in ['256']; on == true");
}

TEST(Crysl, SaysWhatHasNoMeaningInWeft) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"(CONSTRAINTS part(0, "[-/]", s) in {"a"};)", "never checked, as Weft splits at a plain"},
      {R"(CONSTRAINTS part(1, "-", s) >= 256;)", "never checked, as Weft does not read a text"},
      {"CONSTRAINTS elements(x) > 0;", "never checked, as Weft knows elements() only"},
      {"CONSTRAINTS a > 0 && neverTypeOf[x, char[]];", "only in part, as Weft tests for classes"},
      {"REQUIRES p[];", "never checked, as a predicate marks its first argument"},
      {"REQUIRES p[x, a];", "only in part, as of a predicate's further arguments"},
      {"REQUIRES !p[x, a];", "never checked, as of a predicate's further arguments"},
      {"ENSURES p[_, x];", "has no effect, as a predicate marks its first argument"},
      {"ENSURES elements(x) > 0 => p[x];", "leaves its mark unknown, as Weft knows elements()"},
      {"NEGATES p[x, a];", "applied only in part, as of a predicate's further arguments"},
  };
  for (const auto& [section, note] : cases)
    EXPECT_THAT(RuleWith(section).value().omissions, ElementsAre(HasSubstr(note))) << section;
  EXPECT_THAT(RuleWith("REQUIRES p[x, s, _]; ENSURES q[x, a];").value().omissions, IsEmpty());
  EXPECT_THAT(RuleWith("ENSURES notHardCoded[x] => q[x];").value().caveats,
              ElementsAre(HasSubstr("can be applied only by weft check")));
}

TEST(Crysl, WhatARuleCitesIsItsReason) {
  EXPECT_EQ(RuleWith(R"(WEAKNESSES CWE-327; CWE-328; VULNERABILITIES CVE-2020-0001;
                        REFERENCES "A long
                          title", "Ann", "https://example.com", {1-3, 7}; 'Note', "", "n";)")
                .value()
                .reason,
            "The rule guards against CWE-327, CWE-328, CVE-2020-0001. See A long title, Ann, "
            "https://example.com, p. 1-3, 7; Note, n.");
  EXPECT_THAT(Checks("WEAKNESSES 327;"), HasSubstr("expected \"CWE\""));
  EXPECT_THAT(Checks("REFERENCES 'Title', Ann;"), HasSubstr("expected an author in quotes"));
}

TEST(Crysl, AnAggregateMayBeEmptyOrComeBeforeItsMembers) {
  const Syntax syntax =
      Parse("SPEC a.B EVENTS All := Some | c; Some := a | All; None := ; a: x(); b: y(); c: z();",
            "f")
          .value();
  EXPECT_THAT(syntax.labels.ItemsOf("All"), ElementsAre(0, 2));
  EXPECT_THAT(syntax.labels.ItemsOf("None"), IsEmpty());
  EXPECT_THAT(RuleWith("None := ; ENSURES p[x] after None;").value().omissions,
              ElementsAre(HasSubstr("has no effect")));
  EXPECT_THAT(Checks("\nAll := e | g;\nORDER All"), HasSubstr("f:2: unknown label \"g\""));
  EXPECT_THAT(Checks("g: h() throws Lost;"), HasSubstr("unknown label \"Lost\""));
}

TEST(Crysl, OneTestOfTypeDoesNotCoverAllCases) {
  constexpr std::string_view kLock = R"(SPEC a.Lock OBJECTS String kind; Object key;
      EVENTS made: Lock(kind); fitted: fit(key);
      CONSTRAINTS noCallTo[fitted] => kind in {"a"}; instanceOf[key, String] => kind in {"a"};)";
  const auto checks_at_birth = [](std::string_view text) {
    return ReadRule(text, "f").value().events.at(0).checks.size();
  };
  EXPECT_EQ(checks_at_birth(kLock), 0);
  EXPECT_EQ(checks_at_birth(absl::StrCat(kLock, "instanceOf[key, Number] => kind in {'b'};")), 1);
}

TEST(Crysl, CountsLinesHoweverTheyEnd) {
  for (const std::string_view end : {"\n", "\r\n", "\r"}) {
    const std::string text =
        absl::StrReplaceAll(absl::StrCat("/* Two\nlines. */\n", kVault), {{"\n", end}});
    const guards::Rule rule = ReadRule(text, "V").value();
    EXPECT_EQ(rule.events.at(0).origin, "V:9");
    EXPECT_THAT(rule.omissions, ElementsAre(HasSubstr("V:16: unused > 0 is")));
    const std::string open = absl::StrCat(text, "a in {\"x};", end, "b in {\"y\"};");
    EXPECT_EQ(ReadRule(open, "V").status().message(), "V:17: a text has no closing quote");
  }
}

TEST(Crysl, APowerOfOneIsOne) {
  const guards::Rule rule = ReadRule(kVault, "V.crysl").value();
  EXPECT_EQ(rule.events.at(0).checks.at(0).condition.operands.at(0).number, 1);
}

TEST(Crysl, TakesHeadingsInAnyCase) { EXPECT_EQ(ErrorWith("EVENTS", "Events"), ""); }

TEST(Crysl, NamesTheLineAndTheLikelyWord) {
  EXPECT_THAT(ErrorWith("rounds >=", "round >="),
              testing::AllOf(HasSubstr("V.crysl:12: unknown variable"), HasSubstr("rounds")));
  EXPECT_THAT(ErrorWith("c, o+", "c, p+"), HasSubstr("V.crysl:10: unknown label \"p\""));
  EXPECT_THAT(ErrorWith("EVENTS", "EVNTS"),
              testing::AllOf(HasSubstr("V.crysl:6: unknown section"), HasSubstr("EVENTS")));
  EXPECT_THAT(ErrorWith("open();", "open()"), HasSubstr("expected \";\""));
  EXPECT_THAT(ErrorWith("c, o+", std::string(100, '(')), HasSubstr("nested deeper than the limit"));
}

}  // namespace
}  // namespace weft::crysl
