#include "classfile/class_file.h"

#include <array>
#include <random>
#include <string>

#include "base/testing/rounds.h"
#include "classfile/bootstrap_methods.h"
#include "classfile/descriptor.h"
#include "classfile/edit/assembler.h"
#include "classfile/testing/samples.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace weft::classfile {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace std::string_literals;

std::string ErrorOf(std::string_view bytes) {
  return std::string(EditMethods(bytes, [](const Code&, CodeEditor&) {}).status().message());
}

std::string WithVersion(int major) {
  std::string bytes = ShapesClass();
  StoreU2(&bytes[6], major);
  return bytes;
}

TEST(ClassFileTest, ReadsNamesMembersAndBootstrapMethods) {
  const ClassFile file = ClassFile::Parse(ShapesClass()).value();
  EXPECT_EQ(file.Name(), "Shapes");
  EXPECT_EQ(file.SuperName(), "java/lang/Exception");
  EXPECT_EQ(file.SourceFile(), "Shapes.java");
  EXPECT_NE(file.FindMethod("switches", "(I)I"), nullptr);
  EXPECT_EQ(file.FindMethod("switches", "()I"), nullptr);
  const std::vector<BootstrapMethod> bootstraps = ReadBootstrapMethods(file);
  ASSERT_EQ(bootstraps.size(), 1);
  EXPECT_EQ(file.pool.MethodHandle(bootstraps[0].handle).member.name, "metafactory");
  EXPECT_EQ(file.pool.MethodHandle(bootstraps[0].arguments[1]).kind, kRefNewInvokeSpecial);
}

TEST(ClassFileTest, ReadsEveryVersionFrom45) {
  for (const int major : {45, 69, 70, 71, 72, 200}) {
    const std::string bytes = WithVersion(major);
    EXPECT_EQ(ClassFile::Parse(bytes).value().Write(), bytes);
  }
  EXPECT_EQ(ErrorOf(WithVersion(44)), "there is no class-file version 44");
}

TEST(ClassFileTest, RefusesEveryTruncation) {
  for (size_t size = 0; size < ShapesClass().size(); ++size) {
    ASSERT_TRUE(absl::IsInvalidArgument(ClassFile::Parse(ShapesClass().substr(0, size)).status()))
        << size;
  }
}

TEST(ClassFileTest, NamesTheDamage) {
  EXPECT_THAT(ErrorOf("class A {}"), HasSubstr("does not start with CAFEBABE"));
  EXPECT_THAT(ErrorOf(ShapesClass() + "x"), HasSubstr("stray bytes"));
  EXPECT_EQ(ErrorOf(ShapesClass().substr(0, 12)), "the file ends inside constant #1");
  EXPECT_EQ(ErrorOf(std::string(ShapesClass()).replace(10, 1, "\2")),
            "constant #1, at byte 10, has the unknown tag 2");
}

TEST(CodeTest, NamesTheDamage) {
  EXPECT_EQ(ErrorOf(TinyClass("\0\xfe"s)),
            "the instruction at offset 1 has the unknown opcode 254");
  EXPECT_EQ(ErrorOf(TinyClass("\x11\1")), "the instruction at offset 0 is malformed");
  EXPECT_EQ(ErrorOf(TinyClass("\xc4\x60\1\1")), "the instruction at offset 0 is malformed");
  EXPECT_EQ(ErrorOf(TinyClass("\xa7\0\1\xb1"s)), "the jump at offset 0 lands on no instruction");
  EXPECT_EQ(ErrorOf(TinyClass("\xa7\xff\xff\xb1")), "the jump at offset 0 lands on no instruction");
  EXPECT_EQ(ErrorOf(TinyClass("")), "its Code attribute has the wrong length");
}

// Under a sanitizer this also shows that damage causes no stray read.
TEST(ClassFileTest, DamagedClassesAreRefusedOrKeptAsTheyAre) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < Rounds(1000); ++round) {
    std::string bytes = ShapesClass();
    for (int i = 0; i < 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
    const absl::StatusOr<ClassFile> file = ClassFile::Parse(bytes);
    if (!file.ok()) continue;
    ASSERT_EQ(file->Write(), bytes) << round;
    const auto edited = EditMethods(bytes, [&](const Code& code, CodeEditor& editor) {
      editor.InsertBefore(random() % code.instructions.size(), std::string(33000, kNop));
    });
    if (!edited.ok()) continue;
    ++accepted;
    ASSERT_EQ(ErrorOf(*edited), "") << round;
  }
  EXPECT_GT(accepted, Rounds(100));
}

TEST(ConstantPoolTest, AppendsEachConstantOnceUntilItIsFull) {
  ConstantPool pool;
  const uint16_t method = pool.AddMethod({"a/B", "f", "()V"});
  EXPECT_EQ(pool.AddMethod({"a/B", "f", "()V"}), method);
  EXPECT_EQ(pool.Member(method).owner, "a/B");
  EXPECT_EQ(pool.Utf8(method), "");
  EXPECT_EQ(pool.ClassName(60000), "");
  for (int value = 0; pool.size() < 65535; ++value) ASSERT_NE(pool.AddInteger(value), 0);
  EXPECT_FALSE(pool.overflowed());
  EXPECT_EQ(pool.AddUtf8("one more"), 0);
  EXPECT_TRUE(pool.overflowed());
}

TEST(ConstantPoolTest, ReplacesATextEverywhere) {
  ClassFile file = ClassFile::Parse(ShapesClass()).value();
  for (size_t index = 0; index < file.pool.size(); ++index) {
    if (file.pool.Utf8(index) == "Shapes") file.pool.ReplaceUtf8(index, "a/Renamed");
  }
  EXPECT_EQ(ClassFile::Parse(file.Write()).value().Name(), "a/Renamed");
}

TEST(ConstantPoolTest, ForgetsACallsSlotsWhenItsDescriptorIsReplaced) {
  ClassFile written = ClassFile::Parse(ShapesClass()).value();
  const uint16_t call = written.pool.AddMethod({"A", "f", "(J[D)[I"});
  const uint16_t descriptor = written.pool.AddUtf8("(J[D)[I");
  const std::string bytes = written.Write();
  ConstantPool pool = ClassFile::Parse(bytes).value().pool;
  const auto slots = [&] {
    const CallSlots known = pool.SlotsOfCall(call);
    return std::array<uint32_t, 3>{known.parameters, known.result, known.gives_reference};
  };
  EXPECT_THAT(slots(), testing::ElementsAre(3, 1, 1));
  pool.ReplaceUtf8(descriptor, "(I)D");
  EXPECT_THAT(slots(), testing::ElementsAre(1, 2, 0));
}

TEST(AssemblerTest, UsesTheShortestForms) {
  ConstantPool pool;
  Assembler code(pool);
  EXPECT_EQ(code.PushInt(-1).PushInt(6).PushInt(-129).PushInt(32768).Take(),
            "\x02\x10\x06\x11\xff\x7f\x13\0\1"s);
  EXPECT_EQ(code.Load("J", 3).Store("[I", 4).Load("Z", 256).Take(), "\x21\x3a\4\xc4\x15\1\0"s);
}

TEST(DescriptorTest, SplitsAndNamesTypes) {
  EXPECT_THAT(ParameterTypes("(I[[JLa/B;D)V"), ElementsAre("I", "[[J", "La/B;", "D"));
  EXPECT_EQ(ShapeOf("(I[[JLa/B;D)[B").parameter_slots, 5);
  EXPECT_EQ(ShapeOf("(La)B;)[B").result, "[B");
  EXPECT_EQ(ShapeOf("(La/B").result, "");
  EXPECT_EQ(JavaName("[[La/B$C;"), "a.B$C[][]");
  EXPECT_EQ(JavaName("[B"), "byte[]");
  EXPECT_EQ(JavaName("B"), "B");
}

TEST(DescriptorTest, ConvertsModifiedUtf8) {
  EXPECT_EQ(ToUtf8("a\xc0\x80\xc3\xa9"), "a\0é"s);
  EXPECT_EQ(ToUtf8("\xed\xa0\xbd\xed\xb8\x80"), "\U0001F600");
  EXPECT_EQ(ToUtf8("\xed\xa0\xbd!\xe2\x82"), "\uFFFD!\uFFFD");
}

}  // namespace
}  // namespace weft::classfile
