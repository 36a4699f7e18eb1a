#include "analysis/holders/holder_code.h"

#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/testing/rounds.h"
#include "classfile/inputs/inputs.h"

namespace weft {
namespace {

using Facts = std::set<std::string>;

// `LINE TEXT` for each text after `mark` in the sample's comments.
Facts Marked(std::string_view mark, bool with_line = true) {
  Facts facts;
  std::ifstream source("analysis/holders/testdata/Bounds.java");
  std::string line;
  for (int number = 1; std::getline(source, line); ++number) {
    const size_t at = line.find(mark);
    if (at == std::string::npos) continue;
    for (const std::string_view text : absl::StrSplit(line.substr(at + mark.size()), ", ")) {
      facts.insert(with_line ? absl::StrCat(number, " ", text) : std::string(text));
    }
  }
  EXPECT_FALSE(facts.empty());
  return facts;
}

classfile::Inputs ClassesOf(const std::string& jar) {
  return classfile::ReadInputs({jar}, classfile::Wanted::kClassesAndJava).value();
}

HolderCode ReadJar(const std::string& jar) {
  HolderCode all;
  const classfile::Inputs inputs = ClassesOf(jar);
  for (const classfile::InputClass& input : inputs.classes) {
    const HolderCode code = ReadHolderCode(input.file);
    all.bounds.insert(all.bounds.end(), code.bounds.begin(), code.bounds.end());
    all.adds.insert(all.adds.end(), code.adds.begin(), code.adds.end());
  }
  return all;
}

std::string Innermost(const std::string& name) { return name.substr(name.rfind('$') + 1); }

std::string StructureOf(const Bound& bound) {
  return absl::StrCat(bound.kind == BoundKind::kEachElement ? "each of " : "",
                      Innermost(bound.owner), bound.field.empty() ? "" : ".", bound.field,
                      bound.method.empty() ? "" : "#", bound.method);
}

std::string Described(const Bound& bound) {
  const std::string field = bound.limit_field.empty() ? "?" : bound.limit_field;
  return absl::StrCat(StructureOf(bound), " <= ", bound.limit ? absl::StrCat(*bound.limit) : field);
}

TEST(HolderCode, BoundsAreThoseThatTheSourceStates) {
  Facts checks;
  Facts arrays;
  for (const Bound& bound : ReadJar("analysis/holders/bounds_sample.jar").bounds) {
    if (bound.kind == BoundKind::kFixedArray) {
      arrays.insert(StructureOf(bound));
      continue;
    }
    EXPECT_THAT(bound.origin, testing::StartsWith("the check at Bounds"));
    checks.insert(
        absl::StrCat(bound.origin.substr(bound.origin.rfind(':') + 1), " ", Described(bound)));
  }
  EXPECT_THAT(checks, testing::ContainerEq(Marked("// bound: ")));
  EXPECT_THAT(arrays, testing::ContainerEq(Marked("// fixed: ", false)));
}

TEST(HolderCode, AddsAreThoseThatTheSourceStates) {
  Facts adds;
  for (const FieldUse& use : ReadJar("analysis/holders/bounds_sample.jar").adds) {
    EXPECT_EQ(use.kind, FieldUseKind::kAdd);
    adds.insert(absl::StrCat(use.line.value_or(0), " ", Innermost(use.field)));
  }
  EXPECT_THAT(adds, testing::ContainerEq(Marked("// adds: ")));
}

TEST(HolderCode, FindsTheCachesOfARealProgram) {
  Facts bounds;
  for (const Bound& bound : ReadJar("/usr/share/java/h2.jar").bounds) {
    bounds.insert(Described(bound));
  }
  EXPECT_THAT(bounds, testing::IsSupersetOf({"org.h2.util.SmallLRUCache <= size"}));
}

TEST(HolderCode, GivesWellFormedBoundsForDamagedCode) {
  std::mt19937 random(1);
  int with_bounds = 0;
  const classfile::Inputs inputs = ClassesOf("analysis/holders/bounds_sample.jar");
  for (const classfile::InputClass& input : inputs.classes) {
    for (int round = 0; round < Rounds(2000); ++round) {
      std::string bytes(input.file.bytes);
      for (int i = 0; i < 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
      const auto file = classfile::ClassFile::Parse(bytes);
      if (!file.ok()) continue;
      const HolderCode code = ReadHolderCode(*file);
      with_bounds += code.bounds.empty() ? 0 : 1;
      for (const Bound& bound : code.bounds) {
        ASSERT_TRUE(bound.field.empty() || bound.method.empty());
        ASSERT_TRUE(!bound.limit || (*bound.limit > 0 && bound.limit_field.empty()));
      }
    }
  }
  EXPECT_GT(with_bounds, Rounds(1000));
}

}  // namespace
}  // namespace weft
