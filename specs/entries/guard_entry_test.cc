#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "base/testing/test_files.h"
#include "specs/load/agent_options.h"
#include "specs/load/load_config.h"
#include "specs/rules/language/describe_expr.h"

namespace weft {
namespace {

using guards::Rule;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kHead = R"toml([[guard]]
name = "channel"
type = "com.acme.Net.Channel"
flags = { open = false, uses = 0, mode = "read" }
links = ["pool"]
)toml";

absl::StatusOr<Config> LoadGuard(std::string_view rest) {
  return LoadConfig({.specs = {WriteTestFile("spec.toml", absl::StrCat(kHead, rest))}});
}

Rule Read(std::string_view rest) { return LoadGuard(rest).value().rules.at(0); }

std::vector<std::string> Messages(const std::vector<guards::Check>& checks) {
  std::vector<std::string> messages;
  messages.reserve(checks.size());
  for (const guards::Check& check : checks) messages.push_back(check.message);
  return messages;
}

TEST(GuardEntry, ReadsConditionsAndEffectsInOrder) {
  const Rule rule = Read(R"toml(at_end = ["!open", "uses > 0"]
rank = "High"
only = "runtime"
[[guard.on]]
call = ["connect(String host)", "connect(int, java.lang.String host)"]
requires = ["!open", "host != null"]
when = "result"
then = { uses = "uses + 1", open = true, pool.uses = 0, "pool.mode" = "'write'" }
)toml");
  EXPECT_THAT(rule.types, ElementsAre("com/acme/Net$Channel"));
  EXPECT_EQ(rule.rank, Rule::Rank::kHigh);
  EXPECT_EQ(rule.only, Rule::Only::kRuntime);
  EXPECT_TRUE(rule.any_birth);
  EXPECT_THAT(Messages(rule.at_end),
              ElementsAre("the object is dropped while open is still true",
                          "the object is dropped while uses > 0 does not hold"));
  ASSERT_EQ(rule.events.size(), 2);
  const guards::Event& event = rule.events[1];
  EXPECT_EQ(event.origin, TestPath("spec.toml:10"));
  EXPECT_THAT(Messages(event.checks), ElementsAre("connect(int, String) requires !open",
                                                  "connect(int, String) requires host != null"));
  EXPECT_TRUE(event.checks[0].of_state);
  EXPECT_FALSE(event.checks[1].of_state);
  std::vector<std::string> effects;
  for (const guards::Effect& effect : event.then) {
    effects.push_back(absl::StrCat(DescribeExpr(effect.target, rule.flags, event.call), " = ",
                                   DescribeExpr(effect.value, rule.flags, event.call)));
  }
  EXPECT_THAT(effects, ElementsAre("uses = uses + 1", "open = true", "pool.uses = 0",
                                   "pool.mode = 'write'"));
}

TEST(GuardEntry, ShorthandsBecomeChecks) {
  const Rule rule = Read(R"toml([[guard.on]]
call = "new(char[] password)"
must_catch = "SecurityException"
not_hard_coded = "password"
forbidden = true
)toml");
  EXPECT_TRUE(rule.any_birth);
  EXPECT_TRUE(rule.events[0].creates);
  EXPECT_EQ(rule.events[0].checks[0].condition.text, "java/lang/SecurityException");
  EXPECT_THAT(
      Messages(rule.events[0].checks),
      ElementsAre(HasSubstr("may throw SecurityException"), HasSubstr("hard-coded password"),
                  "new Net.Channel(char[]) must not be called"));
  EXPECT_THAT(rule.caveats, ElementsAre(HasSubstr("Only weft check")));
}

TEST(GuardEntry, SharingComesFirstAndCreates) {
  const Rule rule =
      Read("[[guard.on]]\ncall = 'wrap(_ in)'\nthen = { open = true }\nshares = 'in'");
  EXPECT_FALSE(rule.any_birth);
  EXPECT_TRUE(rule.events[0].creates);
  EXPECT_EQ(rule.events[0].then.at(0).kind, guards::Effect::Kind::kShare);
}

TEST(GuardEntry, ErrorsNameFileLineAndKey) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"require = 'open'", ":8: unknown guard.on key \"require\"; did you mean \"requires\"?"},
      {"requires = [\n'open',\n'opne']", ":10: requires: \"opne\": unknown flag or parameter"},
      {"requires = 'result'", ":8: requires: \"result\": there is no result before the call"},
      {"before = { open = 'result' }", ":8: before.open: \"result\": there is no result"},
      {"then = { mode = 'write' }",
       ":8: then.mode: the string holds an expression, so a text needs quotes of its own, as in "
       "mode = \"'write'\""},
      {"then = { open = 1 }", ":8: then.open: 1 is a number, where a boolean is needed"},
      {"then = { pool = 'n' }", ":8: then.pool: n is a number (int), where an object is needed"},
      {"then = { 'this.open' = true }", ":8: then.this.open: only a flag can be set"},
      {"then = { 'result.opn' = true }", ":8: then.result.opn: unknown flag \"opn\"; did you mean"},
      {"otherwise = { open = true }", ":8: otherwise: needs the key \"when\""},
      {"when = 'open'", ":8: when: needs \"then\" or \"otherwise\""},
      {"forbidden = 'true'", ":8: forbidden: expected true or false"},
      {"not_hard_coded = 'open'", ":8: not_hard_coded: \"open\" is not a parameter"},
      {"message = 'no'", ":8: message: this table has no condition"},
      {"[[guard.on]]\ncall = 'f(int uses)'", ":9: call: \"uses\" is already the name of a flag"},
      {"[[guard]]\nname = 'b'", ":8: guard: needs the key \"type\""},
      {"[[guard]]\nflags = { a = 0.5 }", ":9: a: expected true, false, a whole number"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(ErrorOf(LoadGuard(absl::StrCat("[[guard.on]]\ncall = 'f(int n)'\n", text))),
                HasSubstr(absl::StrCat("spec.toml", message)));
  }
  EXPECT_THAT(ErrorOf(LoadGuard("at_end = 'this.open'")), HasSubstr("only flags are left"));
  EXPECT_THAT(ErrorOf(LoadGuard("[guard.on]")), HasSubstr("as [[guard.on]]"));
}

TEST(Packs, LoadOnceByNameFromAnywhere) {
  for (const std::string_view pack : kPackNames) {
    EXPECT_EQ(ErrorOf(LoadConfig({.specs = {std::string(pack)}})), "");
  }
  const std::vector<Rule> rules = LoadConfig({.specs = {"jdk"}}).value().rules;
  EXPECT_TRUE(rules.at(0).shipped);
  EXPECT_THAT(rules[0].origin, testing::MatchesRegex("jdk/.*\\.toml:[0-9]+"));
  Options options{.specs = {"jdk", WriteTestFile("spec.toml", "[monitor]\nspec = 'jdk'")}};
  ResolvePaths("/elsewhere", options);
  EXPECT_EQ(LoadConfig(options).value().rules.size(), rules.size());
  EXPECT_THAT(ErrorOf(LoadConfig({.specs = {"crytpo"}})), HasSubstr("did you mean \"crypto\"?"));
}

TEST(GuardOptions, ReachTheAgent) {
  EXPECT_FALSE(ConfigFromAgentOptions("")->throw_on_violation);
  EXPECT_TRUE(ConfigFromAgentOptions(FormatAgentOptions({.on_violation = OnViolation::kThrow}))
                  ->throw_on_violation);
}

}  // namespace
}  // namespace weft
