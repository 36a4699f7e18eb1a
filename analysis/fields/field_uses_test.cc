#include "analysis/fields/field_uses.h"

#include <gmock/gmock.h>

#include <map>

#include "base/testing/test_files.h"
#include "classfile/inputs/inputs.h"

namespace weft {
namespace {

TEST(FieldUses, AreThoseThatTheSourceStates) {
  const std::map<int, std::string> expected =
      MarkedLines("analysis/fields/testdata/Holders.java", "// uses: ");
  ASSERT_FALSE(expected.empty());

  const auto inputs =
      classfile::ReadInputs({"analysis/fields/holders.jar"}, classfile::Wanted::kClassesAndJava);
  ASSERT_TRUE(inputs.ok()) << inputs.status();
  std::vector<const classfile::ClassFile*> files;
  for (const classfile::InputClass& input : inputs->classes) files.push_back(&input.file);
  std::map<int, std::string> found;
  for (const FieldUse& use : FindFieldUses(files)) {
    const size_t dot = use.field.rfind('.');
    const std::string name = use.field.substr(dot + 1);
    EXPECT_EQ(use.field.substr(0, dot), name == "bounded" ? "Holders$Heir" : "Holders");
    std::string& text = found[use.line.value_or(0)];
    text.append(text.empty() ? "" : ", ").append(name).append(" ").append(Name(use.kind));
  }
  EXPECT_THAT(found, testing::ContainerEq(expected));
}

}  // namespace
}  // namespace weft
