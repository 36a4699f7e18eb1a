#include "classfile/inputs/inputs.h"
#include "gmock/gmock.h"
#include "specs/load/load_config.h"
#include "specs/models/jdk_types.h"
#include "weaver/guards/guard_plan.h"
#include "weaver/guards/guard_writer.h"

namespace weft::guards {
namespace {

using classfile::ClassFile;
using classfile::Code;
using testing::ElementsAre;
using testing::IsEmpty;

class TableOfJdk : public Hierarchy {
 public:
  bool IsJdk(std::string_view name) override { return name.starts_with("java/"); }
  bool IsFinal(std::string_view /*name*/) override { return false; }
  bool IsSubtype(std::string_view name, std::string_view supertype) override {
    return name == supertype || std::ranges::count(JdkAncestors(name), supertype) > 0;
  }
  bool IsOutOfScope(std::string_view name) override { return IsJdk(name); }
};

const classfile::Member& MethodNamed(const ClassFile& file, std::string_view name) {
  return *std::ranges::find(file.methods, name,
                            [&](const auto& each) { return file.pool.Utf8(each.name); });
}

Code CodeOf(const ClassFile& file, std::string_view method) {
  return Code::Of(file, MethodNamed(file, method)).value().value();
}

// The methods that a method calls, in order. A routine's class is written as `guard`.
std::vector<std::string> CallsIn(const ClassFile& file, std::string_view method) {
  std::vector<std::string> calls;
  for (const classfile::Instruction& instruction : CodeOf(file, method).instructions) {
    if (!classfile::IsInvoke(instruction.opcode)) continue;
    const classfile::MemberRef callee = file.pool.Member(instruction.operand);
    calls.push_back(
        absl::StrCat(callee.owner.starts_with("java/lang/WeftGuard") ? "guard." : "", callee.name));
  }
  return calls;
}

std::vector<std::string> Callees(const GuardPlan& plan) {
  std::vector<std::string> names;
  names.reserve(plan.guards.size());
  for (const PlannedGuard& planned : plan.guards) names.push_back(planned.guard.callee_name);
  return names;
}

class Guarding : public testing::Test {
 protected:
  GuardPlan Plan(std::string_view method, std::span<const Proof> proofs = {}) {
    return PlanGuards(doors_, MethodNamed(doors_, method), CodeOf(doors_, method),
                      classfile::ReadBootstrapMethods(doors_), {matcher_, routines_, jdk_}, proofs)
        .value();
  }

  const classfile::Inputs inputs_ =
      classfile::ReadInputs({"weaver/guards/doors.jar"}, classfile::Wanted::kClasses).value();
  const ClassFile& doors_ =
      std::ranges::find(inputs_.classes, "Doors", [](const auto& each) { return each.file.Name(); })
          -> file;
  const Config config_ = LoadConfig({.specs = {"weaver/guards/testdata/doors.toml"}}).value();
  const Matcher matcher_{config_.rules, config_.wrappers};
  Routines routines_{{.rules = config_.rules,
                      .force_inline = "LInline;",
                      .hidden = "LHidden;",
                      .can_name = [](auto) { return false; }}};
  TableOfJdk jdk_;
};

TEST_F(Guarding, OnlyTheCallsThatARuleNamesGetGuards) {
  EXPECT_THAT(Plan("unrelated").guards, IsEmpty());
  EXPECT_THAT(Callees(Plan("twice")), ElementsAre("open", "pass", "pass"));
}

TEST_F(Guarding, CallsThatLookAlikeShareARoutine) {
  const GuardPlan plan = Plan("twice");
  EXPECT_NE(plan.guards[0].guard.routine, plan.guards[1].guard.routine);
  EXPECT_EQ(plan.guards[1].guard.routine, plan.guards[2].guard.routine);
}

TEST_F(Guarding, ARoutineTakesOnlyWhatItsRuleReads) {
  const GuardPlan plan = Plan("twice");
  const Routine& open = *plan.guards[0].guard.routine;
  const Routine& pass = *plan.guards[1].guard.routine;
  EXPECT_EQ(open.before.descriptor, "(Ljava/lang/Object;II)V");
  EXPECT_EQ(open.after.descriptor, "(Ljava/lang/Object;I)V");
  EXPECT_EQ(pass.after.descriptor, "");
  ASSERT_EQ(pass.checks.size(), 1);
  EXPECT_EQ(pass.checks[0].blamed, config_.rules[0].flags.data());
  EXPECT_NE(ClassFile::Parse(pass.bytes).value().FindMethod("before", pass.before.descriptor),
            nullptr);
}

TEST_F(Guarding, StateStaysInALocalUnlessItsObjectEscapes) {
  const GuardPlan confined = Plan("confined");
  ASSERT_THAT(Callees(confined), ElementsAre("iterator", "next"));
  EXPECT_EQ(confined.guards[1].confined, 0);
  EXPECT_TRUE(confined.guards[1].guard.routine->before.state);

  const GuardPlan escapes = Plan("escapes");
  ASSERT_THAT(Callees(escapes), ElementsAre("iterator", "next"));
  EXPECT_THAT(escapes.confined, IsEmpty());
  EXPECT_FALSE(escapes.guards[1].guard.routine->before.state);
}

TEST_F(Guarding, AProofRemovesItsCallsOnlyUnderTheRuleThatItWasMadeFor) {
  const int last = CodeOf(doors_, "twice").instructions[Plan("twice").guards[2].index].offset;
  Proof proof{"twice", "(LDoors$Door;LDoors$Door;)V", matcher_.fingerprint(0), {last}};
  const GuardPlan proved = Plan("twice", {&proof, 1});
  EXPECT_THAT(Callees(proved), ElementsAre("open", "pass"));
  EXPECT_EQ(proved.removed, 1);

  proof.rule += "changed";
  EXPECT_EQ(Plan("twice", {&proof, 1}).guards.size(), 3);
}

TEST_F(Guarding, AMethodReferenceGoesThroughARelayUnlessItIsSerializable) {
  const GuardPlan plan = Plan("reference");
  ASSERT_THAT(Callees(plan), ElementsAre("pass"));
  EXPECT_TRUE(plan.guards[0].is_reference);
  const std::string relay =
      RelayClass("java/lang/Relay", *plan.guards[0].guard.routine, routines_.runtime());
  EXPECT_THAT(CallsIn(ClassFile::Parse(relay).value(), "call"),
              ElementsAre("guard.before", "invokeExact"));

  const GuardPlan serializable = Plan("serializable");
  EXPECT_THAT(serializable.guards, IsEmpty());
  EXPECT_THAT(serializable.unguarded_rules, ElementsAre(0));
}

TEST_F(Guarding, GuardsAreWrittenAroundTheirCalls) {
  const GuardPlan plan = Plan("twice");
  ClassFile file = ClassFile::Parse(doors_.bytes).value();
  const classfile::Member& method = MethodNamed(file, "twice");
  const Code code = CodeOf(file, "twice");
  classfile::CodeEditor editor(file, method, code);
  GuardWriter writer(file.pool, code, plan, editor);
  for (const PlannedGuard& planned : plan.guards) writer.WriteCall(planned);
  const std::string woven = editor.Apply().value().attribute;
  classfile::Member& edited = file.methods[&method - file.methods.data()];
  edited.attributes.front().data = woven;
  EXPECT_THAT(CallsIn(file, "twice"), ElementsAre("guard.before", "open", "guard.after",
                                                  "guard.before", "pass", "guard.before", "pass"));
}

}  // namespace
}  // namespace weft::guards
