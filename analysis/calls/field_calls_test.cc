#include "analysis/calls/field_calls.h"

#include <gmock/gmock.h>

#include <map>

#include "absl/strings/str_cat.h"
#include "analysis/fields/field_uses.h"
#include "base/testing/test_files.h"
#include "classfile/inputs/inputs.h"

namespace weft {
namespace {

TEST(FieldCalls, AreThoseThatTheSourceStates) {
  const std::map<int, std::string> expected =
      MarkedLines("analysis/calls/testdata/Calls.java", "// calls: ");
  ASSERT_FALSE(expected.empty());

  const auto inputs =
      classfile::ReadInputs({"analysis/calls/sample.jar"}, classfile::Wanted::kClasses);
  ASSERT_TRUE(inputs.ok()) << inputs.status();
  std::vector<const classfile::ClassFile*> files;
  for (const classfile::InputClass& input : inputs->classes) {
    if (input.file.Name() != "Calls$Library") files.push_back(&input.file);
  }
  std::map<int, std::string> found;
  for (const FieldCall& call : FindFieldCalls(files, FindFieldUses(files))) {
    // The field's name and the last word of its class's.
    const size_t start = call.field.find_last_of(".$ ", call.field.rfind('.') - 1) + 1;
    std::string& text = found[call.place.line.value_or(0)];
    absl::StrAppend(&text, text.empty() ? "" : ", ", call.field.substr(start), " ", Name(call.kind),
                    call.receiver.empty() ? "" : " on ", call.receiver);
  }
  EXPECT_THAT(found, testing::ContainerEq(expected));
}

}  // namespace
}  // namespace weft
