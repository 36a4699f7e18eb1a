#include "specs/rules/validation/validate.h"

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "base/testing/test_files.h"
#include "classfile/inputs/inputs.h"
#include "specs/load/load_config.h"

namespace weft::guards {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const classfile::ClassFile* Find(std::string_view name) {
  static const auto* const kInputs = new classfile::Inputs(
      classfile::ReadInputs({"specs/rules/validation/channels.jar"}, classfile::Wanted::kClasses)
          .value());
  for (const classfile::InputClass& input : kInputs->classes) {
    if (input.file.Name() == name) return &input.file;
  }
  return nullptr;
}

Rule Read(std::string_view type, std::string_view on) {
  const std::string text = absl::StrCat("[[guard]]\nname = 'a'\ntype = 'acme.Channels.", type,
                                        "'\nflags = { open = false }\n[[guard.on]]\n", on);
  return LoadConfig({.specs = {WriteTestFile("spec.toml", text)}}).value().rules.at(0);
}

std::string FaultOf(std::string_view type, std::string_view on) {
  return ErrorOf(ValidateRule(Read(type, on), Find));
}

TEST(Validate, AcceptsWhatTheClassesHave) {
  for (const std::string_view on : {
           "call = 'connect(String host)'\nrequires = 'host.startsWith(this.prefix)'",
           "call = 'connect'\nthen = { open = 'result' }",
           "call = ['close()', 'ping()', 'hashCode()', 'new(Limits)', 'conn*']",
           "call = 'new(_ limits)'\nensures = 'limits.most > result.sent'",
           "call = 'close()'\nrequires = 'this.limits.most > 0 && this?.absent'",
           "call = 'open()'\ncreates = true",
       }) {
    EXPECT_EQ(FaultOf("Channel", on), "") << on;
  }
}

TEST(Validate, RefusesWithPlaceAndSuggestion) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"call = 'conect'",
       ":6: acme.Channels$Channel: unknown method \"conect\"; did you mean \"connect\"?"},
      {"call = 'connect(long)'",
       ":6: acme.Channels$Channel has no connect(long); it has connect(String), connect(byte[], "
       "int)"},
      {"call = 'new()'", ":6: acme.Channels$Channel has no new Channels.Channel(); it has"},
      {"call = 'close()'\nrequires = 'this.prefx == null'",
       ":7: acme.Channels$Channel: unknown field \"prefx\"; did you mean \"prefix\"?"},
      {"call = 'close()'\nrequires = 'this.limits.mots > 0'",
       ":7: acme.Channels$Limits: unknown field \"mots\""},
      {"call = 'close()'\nrequires = 'this.prefix > 3'",
       ":7: this.prefix is a text (java.lang.String), where a number is needed; did you mean "
       "\"this.prefix.length\"?"},
      {"call = 'close()'\nensures = 'result == true'", ":7: close() is void, so it has no result"},
      {"call = 'toString()'\nensures = 'result == true'",
       ":7: result is a text (java.lang.String), but true is a boolean"},
      {"call = 'hashCode()'\nthen = { open = 'result' }",
       ":7: result is a number (int), where a boolean"},
      {"call = 'connect(_ host)'\nrequires = 'host > 1'", ":7: host is a text"},
      {"call = 'close()'\ncreates = true", ":6: close() returns no object"},
  };
  for (const auto& [on, message] : cases) {
    EXPECT_THAT(FaultOf("Channel", on), HasSubstr(absl::StrCat("spec.toml", message)));
  }
  EXPECT_THAT(FaultOf("Pingable", "call = 'ping()'\nrequires = 'this.up'"),
              HasSubstr("write ?.up"));
}

TEST(Validate, IsLenientWhereAClassIsUnavailable) {
  EXPECT_EQ(FaultOf("Worker", "call = 'anything()'"), "");
  EXPECT_EQ(FaultOf("Worker", "call = 'work()'\nrequires = 'this.anything'"), "");
  EXPECT_THAT(FaultOf("Worker", "call = 'work()'\nensures = 'result'"), HasSubstr("is void"));
  EXPECT_THAT(ValidateRule(Read("Absent", "call = 'f()'"), Find).value().missing_types,
              ElementsAre("acme/Channels$Absent"));
}

TEST(Validate, AMissingOverloadIsACaveatOfALooseRule) {
  Rule rule = Read("Channel", "call = ['connect(long)', 'connect(String)']");
  rule.loose_methods = true;
  const Validation validation = ValidateRule(rule, Find).value();
  EXPECT_THAT(validation.caveats, ElementsAre(HasSubstr("has no connect(long)")));
  EXPECT_THAT(validation.gaps, ElementsAre());
}

TEST(Validate, AMethodThatNoEventFitsIsAGapOfALooseRule) {
  Rule rule = Read("Channel", "call = ['connect(long)', 'close()', 'pnig()']");
  rule.loose_methods = true;
  const Validation validation = ValidateRule(rule, Find).value();
  EXPECT_THAT(validation.gaps, ElementsAre(HasSubstr("has no connect(long); it has"),
                                           HasSubstr("did you mean \"ping\"? The rule a is")));
  EXPECT_THAT(validation.missing_events, ElementsAre(&rule.events[0], &rule.events[2]));
}

TEST(Validate, AClassOfTheSamePackageShowsThatALibraryIsInUse) {
  EXPECT_TRUE(ShowsLibraryOf("com/acme/Chanel", "com/acme/Limits"));
  EXPECT_TRUE(ShowsLibraryOf("com/amce/Channel", "com/acme/Channel"));
  EXPECT_FALSE(ShowsLibraryOf("org/other/Channel", "com/acme/Channel"));
}

TEST(Validate, RefusesAnExceptionThatJavaLangLacks) {
  const auto with_jdk = [](std::string_view name) {
    return Find(name == "java/lang/Throwable" ? "acme/Channels" : name);
  };
  EXPECT_THAT(ErrorOf(ValidateRule(Read("Channel", "call = 'close()'\nmust_catch = 'IOException'"),
                                   with_jdk)),
              HasSubstr(":7: java.lang has no class IOException"));
}

}  // namespace
}  // namespace weft::guards
