#include "analysis/check/prover/prover.h"

#include <gmock/gmock.h>

#include "analysis/check/testing/sample.h"

namespace weft::check {
namespace {

TEST(Prover, ProvesACheckOfAConstantAndNotOfAParameter) {
  const Sample sample;
  const guards::Matcher matcher(sample.config.rules, sample.config.wrappers);
  const Prover prover(sample.world, matcher);
  const auto proves = [&](std::string_view method) {
    return std::ranges::any_of(prover.Prove(sample.Method(method)), [&](const Guard& guard) {
      return sample.rules[guard.first].name == "weak-cipher";
    });
  };
  EXPECT_TRUE(proves("strong"));
  EXPECT_FALSE(proves("named"));
}

}  // namespace
}  // namespace weft::check
