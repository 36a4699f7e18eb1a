#include "analysis/flow/dataflow.h"

#include <random>
#include <string>

#include "analysis/escape/method_flows.h"
#include "analysis/flow/lattices.h"
#include "analysis/sites/constructions.h"
#include "classfile/class_file.h"
#include "classfile/edit/assembler.h"
#include "gmock/gmock.h"

namespace weft {
namespace {

using classfile::Code;
using testing::ElementsAre;
using testing::FieldsAre;

template <typename Lattice>
class LatticeLaws : public testing::Test {};
using Lattices = testing::Types<Agreement, Possibilities>;
TYPED_TEST_SUITE(LatticeLaws, Lattices);

TYPED_TEST(LatticeLaws, JoinIsIdempotentCommutativeAndAssociative) {
  using Value = typename TypeParam::Value;
  const auto join = TypeParam::Join;
  std::mt19937_64 random(1);
  std::vector<Value> values = {0, 1, 2, 3, static_cast<Value>(-1)};
  for (int i = 0; i < 10; ++i) values.push_back(random());
  for (const Value a : values) {
    ASSERT_EQ(join(a, a), a);
    for (const Value b : values) {
      ASSERT_EQ(join(a, b), join(b, a));
      for (const Value c : values) ASSERT_EQ(join(join(a, b), c), join(a, join(b, c)));
    }
  }
}

// A static method `()V` written byte by byte.
class Solving : public testing::Test {
 protected:
  static std::string Op(classfile::Opcode op) { return {static_cast<char>(op)}; }
  static std::string Op(classfile::Opcode op, int operand) {
    std::string bytes = Op(op);
    classfile::AppendU2(bytes, static_cast<uint16_t>(operand));
    return bytes;
  }
  std::string New() { return Op(classfile::kNew, file_.pool.AddClass("A")); }
  std::string Init() {
    return out_.Invoke(classfile::kInvokespecial, {"A", "<init>", "()V"}).Take();
  }
  std::string Load(int local) { return out_.Load("LA;", local).Take(); }
  std::string Store(int local) { return out_.Store("LA;", local).Take(); }
  // Jumps over `skipped`, or not.
  std::string Maybe(const std::string& skipped) {
    return out_.PushInt(0).Take() + Op(classfile::kIfeq, 3 + static_cast<int>(skipped.size())) +
           skipped;
  }

  Code CodeOf(const std::string& bytecode, uint16_t locals = 4) {
    std::string attribute;
    classfile::AppendU2(attribute, 4);
    classfile::AppendU2(attribute, locals);
    classfile::AppendU4(attribute, bytecode.size());
    attribute += bytecode;
    classfile::AppendU4(attribute, 0);
    method_ = {classfile::kAccStatic, file_.pool.AddUtf8("f"), file_.pool.AddUtf8("()V")};
    file_.SetAttribute(method_.attributes, "Code", attribute);
    return Code::Of(file_, method_).value().value();
  }

  absl::StatusOr<Constructions> Pair(const std::string& bytecode, uint16_t locals = 4) {
    return FindConstructions(CodeOf(bytecode, locals), file_.pool);
  }

  const std::string dup_ = Op(classfile::kDup);
  const std::string pop_ = Op(classfile::kPop);
  const std::string return_ = Op(classfile::kReturn);
  classfile::ClassFile file_;
  classfile::Member method_;
  classfile::Assembler out_{file_.pool};
};

TEST_F(Solving, NestedConstructionsPairInsideOut) {
  EXPECT_THAT(Pair(New() + dup_ + New() + Init() + Init() + return_).value().calls,
              ElementsAre(FieldsAre(0, 4, true), FieldsAre(2, 3, false)));
}

TEST_F(Solving, AnUnfinishedObjectIsFollowedThroughLocalsAndPaths) {
  const std::string finish = Load(2) + Init() + return_;
  EXPECT_THAT(Pair(New() + Store(2) + Maybe(finish) + finish).value().calls,
              ElementsAre(FieldsAre(0, 5, false), FieldsAre(0, 8, false)));
}

TEST_F(Solving, SuperCallsAndDeadCodeAreNoConstructions) {
  EXPECT_THAT(Pair(Load(0) + Init() + return_ + New() + Init() + return_).value().calls,
              ElementsAre());
}

TEST_F(Solving, CodeThatBreaksItsOwnLimitsIsRefused) {
  for (const std::string& bytecode : {pop_ + return_, New() + dup_ + dup_ + dup_ + dup_ + return_,
                                      Load(4) + return_, Maybe(New()) + return_, New()}) {
    EXPECT_TRUE(absl::IsInvalidArgument(Pair(bytecode).status()));
  }
}

TEST_F(Solving, TheBudgetBoundsTheWork) {
  std::string branches;
  for (int i = 0; i < 2000; ++i) branches += Maybe(Op(classfile::kNop));
  EXPECT_TRUE(Pair(branches + return_).ok());
  EXPECT_TRUE(absl::IsResourceExhausted(Pair(branches + return_, 60000).status()));
  const Code wide = CodeOf(New() + pop_ + branches + return_, 60000);
  EXPECT_TRUE(absl::IsResourceExhausted(MethodFlows::Of(file_, method_, wide).status()));
}

TEST_F(Solving, EveryOriginIsFollowedWhenThereAreMoreThanOneBatch) {
  constexpr int kObjects = 150;
  std::string bytecode;
  for (int i = 0; i < kObjects; ++i) bytecode += New() + Init();
  const Code code = CodeOf(bytecode + return_);
  const MethodFlows flows = MethodFlows::Of(file_, method_, code).value();
  for (Origin origin = 0; origin < 2 * kObjects; origin += 2) {
    ASSERT_EQ(flows.UsesOf(origin).size(), 1);
    EXPECT_EQ(flows.UsesOf(origin).front().index, origin + 1);
  }
}

}  // namespace
}  // namespace weft
