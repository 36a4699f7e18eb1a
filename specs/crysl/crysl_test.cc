#include <random>
#include <regex>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "specs/crysl/crysl_rule.h"
#include "specs/crysl/parser.h"

namespace weft::crysl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

TEST(Crysl, SaysWhichClausesARunCannotCheck) {
  EXPECT_THAT(
      ReadRule(kVault, "V.crysl").value().caveats,
      ElementsAre("V.crysl:13: notHardCoded[secret] can be checked only by weft check.",
                  "V.crysl:14: unused > 0 is never checked, as no event binds what it is about."));
}

TEST(Crysl, APowerOfOneIsOne) {
  const guards::Rule rule = ReadRule(kVault, "V.crysl").value();
  EXPECT_EQ(rule.events.at(0).checks.at(0).condition.operands.at(0).number, 1);
}

TEST(Crysl, TakesWindowsLinesAndHeadingsInAnyCase) {
  EXPECT_EQ(ErrorWith("\n", "\r\n"), "");
  EXPECT_EQ(ErrorWith("EVENTS", "Events"), "");
}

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
