// The cases under the agent, with default settings.

#include "tests/field/cases.h"

namespace weft::jvm {
namespace {

TEST(Field, EachCaseGetsTheRightAnswer) {
  ForEachFieldCase([](const FieldCase& each) {
    each.ExpectTheVerdict(RunOn(HostJdk(), {.main = each.name,
                                            .arguments = {each.mode},
                                            .options = "",
                                            .classpath = each.ClassPath(),
                                            .out = testing::StartsWith("served")})
                              .report);
  });
}

}  // namespace
}  // namespace weft::jvm
