#include "weaver/weaver.h"

#include "classfile/inputs/inputs.h"
#include "gmock/gmock.h"
#include "weaver/classes/bridge_class.h"
#include "weaver/classes/hooks.h"
#include "weaver/site_escapes.h"

namespace weft {
namespace {

using classfile::ClassFile;
using classfile::Code;
using testing::ElementsAre;
using testing::FieldsAre;

class Weaving : public testing::Test {
 protected:
  ClassFile Sample() const { return ClassFile::Parse(inputs_.classes.at(0).file.bytes).value(); }

  WeaveResult WeaveSample(const PlanOptions& options = {}, uint32_t first_id = 0) const {
    ClassFile file = Sample();
    ClassPlan plan = PlanClass(file, wrappers_, options);
    return Weave(std::move(file), std::move(plan), {first_id});
  }

  const WrapperTable wrappers_ = WrapperTable::Shipped();
  const classfile::Inputs inputs_ =
      classfile::ReadInputs({"weaver/sample.jar"}, classfile::Wanted::kClasses).value();
};

Code CodeOf(const ClassFile& file, std::string_view name, std::string_view descriptor) {
  return Code::Of(file, *file.FindMethod(name, descriptor)).value().value();
}

TEST_F(Weaving, EachSiteGetsItsProbeAndItsOwnIds) {
  std::vector<std::tuple<std::string, Probe, uint32_t>> probes;
  for (const WovenMethod& method : WeaveSample({}, 70000).woven.methods) {
    for (const WovenSite& site : method.sites)
      probes.emplace_back(method.name, site.probe, site.id);
  }
  EXPECT_THAT(probes, ElementsAre(FieldsAre("object", Probe::kObject, 70000),
                                  FieldsAre("array", Probe::kArray, 70001),
                                  FieldsAre("multiArray", Probe::kMultiArray, 70002),
                                  FieldsAre("value", Probe::kValue, 70005),
                                  FieldsAre("result", Probe::kResult, 70006),
                                  FieldsAre("reference", Probe::kConstructorReference, 70007)));
  EXPECT_EQ(PlanClass(Sample(), wrappers_, {}).ids, 8);
}

TEST_F(Weaving, RecordedPlacesAreThoseOfTheWovenCode) {
  const WeaveResult result = WeaveSample();
  const ClassFile before = Sample();
  const ClassFile after = ClassFile::Parse(result.bytes).value();
  for (const WovenMethod& method : result.woven.methods) {
    SCOPED_TRACE(method.name);
    const Code old_code = CodeOf(before, method.name, method.descriptor);
    const Code code = CodeOf(after, method.name, method.descriptor);
    const WovenSite& site = method.sites.at(0);
    EXPECT_EQ(code.bytecode.size(), method.code_length);
    EXPECT_EQ(code.bytecode[site.woven_bci], old_code.bytecode[site.bci]);
    EXPECT_EQ(code.LineAt(site.woven_bci, after), site.line);
    const classfile::Instruction& call = code.instructions[code.IndexAt(method.hook_calls.at(0))];
    EXPECT_EQ(call.offset, method.hook_calls[0]);
    EXPECT_TRUE(call.opcode == classfile::kInvokedynamic ||
                after.pool.Member(call.operand).owner == hooks::kClass);
  }
}

TEST_F(Weaving, NoMemberIsAddedAndOtherMethodsStayVerbatim) {
  const WeaveResult result = WeaveSample();
  const ClassFile before = Sample();
  const ClassFile after = ClassFile::Parse(result.bytes).value();
  EXPECT_EQ(after.methods.size(), before.methods.size());
  EXPECT_EQ(after.fields.size(), before.fields.size());
  EXPECT_EQ(after.interfaces, before.interfaces);
  EXPECT_EQ(after.FindMethod("untouched", "(I)I")->attributes[0].data,
            before.FindMethod("untouched", "(I)I")->attributes[0].data);
  EXPECT_FALSE(IsWoven(before));
  EXPECT_TRUE(IsWoven(after));
}

TEST_F(Weaving, OnlyWantedSitesAreWoven) {
  const auto only = [](std::string_view name) {
    return PlanOptions{
        .wanted = [name](std::string_view method, const CodeSite&) { return method == name; }};
  };
  EXPECT_THAT(WeaveSample(only("array")).woven.methods,
              ElementsAre(testing::Field(&WovenMethod::name, "array")));
  EXPECT_EQ(WeaveSample(only("untouched")).bytes, "");
}

TEST_F(Weaving, EscapesAreFoundLaterForTheSitesThatWereWoven) {
  const WovenClass whole = WeaveSample().woven;
  size_t sites = 0;
  for (const WovenMethod& method : whole.methods) sites += method.sites.size();
  EXPECT_EQ(EscapesOfSites(Sample(), wrappers_, whole).size(), sites);
  const auto arrays = [](std::string_view method, const CodeSite&) { return method == "array"; };
  EXPECT_THAT(EscapesOfSites(Sample(), wrappers_, WeaveSample({.wanted = arrays}, 7).woven),
              ElementsAre(testing::Pair(7, Escape::kReturned)));
}

TEST(BridgeClass, HasRoomForWideParameters) {
  const std::string bytes = BridgeClass("B", "(JLjava/lang/Object;D)Ljava/lang/Object;", {});
  const ClassFile file = ClassFile::Parse(bytes).value();
  const Code code = CodeOf(
      file, "make", "(Ljava/lang/invoke/MethodHandle;IJLjava/lang/Object;D)Ljava/lang/Object;");
  EXPECT_EQ(code.max_locals, 7);
  EXPECT_GE(code.max_stack, 6);
}

}  // namespace
}  // namespace weft
