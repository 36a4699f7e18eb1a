// The judges are the JVM, which verifies and runs edited classes, and javap.
#include "classfile/edit/code_editor.h"

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "classfile/descriptor.h"
#include "classfile/edit/assembler.h"
#include "classfile/inputs/inputs.h"
#include "classfile/testing/jdks.h"
#include "classfile/testing/samples.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace weft::classfile {
namespace {

using ::testing::HasSubstr;
using Words = std::vector<std::string>;
using namespace std::string_literals;

const std::string kFar(33000, kNop);

std::string RunMain(const std::string& name, std::string_view bytes) {
  const std::string folder = NewFolder();
  WriteFile(absl::StrCat(folder, "/", name, ".class"), bytes);
  return RunTool("java", {"-cp", folder, name});
}

std::string Javap(std::string_view bytes) {
  return RunTool("javap", {"-v", "-p", WriteFile(NewFolder() + "/A.class", bytes)});
}

// javap's listing of the methods without `nop`s and frames, and with each offset replaced by the
// number of instructions before it: what inserting `nop`s must not change.
Words ListingWithoutNops(std::string_view bytes) {
  const std::string text = Javap(bytes);
  Words listing;
  for (const std::string_view method : absl::StrSplit(text.substr(text.find("\n{")), "\n\n")) {
    std::vector<Words> lines;
    std::vector<int> offsets;
    for (const std::string_view line : absl::StrSplit(method, '\n', absl::SkipWhitespace())) {
      const Words words = absl::StrSplit(line, absl::ByAnyChar(" :=,;{}"), absl::SkipEmpty());
      int offset = 0;
      const bool instruction = words.size() > 1 && absl::SimpleAtoi(words[0], &offset) &&
                               absl::ascii_islower(words[1][0]);
      if (instruction && words[1] != "nop") offsets.push_back(offset);
      if (!words.empty() && !(instruction && words[1] == "nop")) lines.push_back(words);
    }
    std::string section;
    for (Words& words : lines) {
      const auto count = [&](int offset) {
        return std::to_string(std::ranges::lower_bound(offsets, offset) - offsets.begin());
      };
      const auto point = [&](size_t i) { words[i] = count(std::stoi(words[i])); };
      const auto range = [&](size_t start, size_t length) {
        words[length] = count(std::stoi(words[start]) + std::stoi(words[length]));
        point(start);
      };
      const bool numbered = absl::ascii_isdigit(words[0].back());
      if (absl::ascii_isupper(words[0][0]) && words[0] != "Start" && words[0] != "Shapes$Seen(") {
        section = words[0];
      }
      if (section == "StackMapTable") continue;
      if (section == "Code" && (numbered || words[0] == "default")) {
        const bool is_case = absl::ascii_isdigit(words[1][0]);
        if (is_case || words[1].starts_with("if") || words[1] == "goto") point(words.size() - 1);
        if (!is_case) point(0);
      } else if (section == "Exception" && numbered) {
        for (size_t i = 0; i < 3; ++i) point(i);
      } else if (words[0] == "line") {
        point(2);
      } else if (section.starts_with("LocalVariable") && numbered) {
        range(0, 1);
      }
      for (size_t i = 0; i + 1 < words.size(); ++i) {
        if (words[i] == "start_pc") range(i + 1, i + 3);
        // A type annotation names its instruction itself, not what was put before it.
        if (words[i] != "offset") continue;
        EXPECT_TRUE(std::ranges::binary_search(offsets, std::stoi(words[i + 1])));
        point(i + 1);
      }
      listing.push_back(absl::StrJoin(words, " "));
    }
  }
  return listing;
}

// Every instruction moves by another amount, and switches get each of the four paddings.
std::string Padded(size_t shift) {
  return EditMethods(ShapesClass(),
                     [&](const Code& code, CodeEditor& editor) {
                       editor.InsertBefore(0, std::string(shift, kNop));
                       for (size_t i = 0; i < code.instructions.size(); ++i) {
                         const Opcode op = code.instructions[i].opcode;
                         editor.InsertBefore(i, std::string(i % 3 * 11, kNop));
                         if (FallsThrough(op) && !IsBranch(op)) editor.InsertAfter(i, "\0"s);
                       }
                     })
      .value();
}

TEST(CodeEditorTest, EditedCodeRunsAsBefore) {
  const std::string expected = RunMain("Shapes", ShapesClass());
  ASSERT_THAT(expected, HasSubstr("manyy"));
  for (size_t shift = 0; shift < 4; ++shift) EXPECT_EQ(RunMain("Shapes", Padded(shift)), expected);
}

TEST(CodeEditorTest, EveryTableFollowsItsInstructions) {
  const Words expected = ListingWithoutNops(ShapesClass());
  for (const char* part : {"tableswitch", "lookupswitch", "Exception table", "LineNumberTable",
                           "LocalVariableTypeTable", "LOCAL_VARIABLE", "CAST offset", "NEW offset",
                           "INSTANCEOF offset", "EXCEPTION_PARAMETER"}) {
    EXPECT_THAT(expected, testing::Contains(HasSubstr(part)));
  }
  EXPECT_EQ(absl::StrJoin(ListingWithoutNops(Padded(1)), "\n"), absl::StrJoin(expected, "\n"));
}

// Puts `kFar` inside the method's conditional jump number `choice`, counted round and round.
void StretchAJump(size_t choice, const Code& code, CodeEditor& editor) {
  std::vector<size_t> jumps;
  for (size_t i = 0; i < code.instructions.size(); ++i) {
    if (IsConditional(code.instructions[i].opcode)) jumps.push_back(i);
  }
  if (jumps.empty() || code.bytecode.size() > 20000) return;
  const size_t jump = jumps[choice % jumps.size()];
  editor.InsertBefore(code.instructions[jump].operand > jump ? jump + 1 : jump, kFar);
}

TEST(CodeEditorTest, WidensJumpsAndAddsTheirFrames) {
  const std::string expected = RunMain("Shapes", ShapesClass());
  for (size_t choice = 0; choice < 4; ++choice) {
    const std::string edited =
        EditMethods(ShapesClass(), [&](const Code& code, CodeEditor& editor) {
          StretchAJump(choice, code, editor);
        }).value();
    EXPECT_EQ(RunMain("Shapes", edited), expected);
    if (choice > 0) continue;
    const std::string listing = Javap(edited);
    for (const char* part : {"goto_w", "uninitialized 0", "locals = [ this, int ]"}) {
      EXPECT_TRUE(absl::StrContains(listing, part)) << part;
    }
  }
}

class RealJarTest : public testing::TestWithParam<const char*> {};

TEST_P(RealJarTest, VerifiesWithWidenedJumps) {
  const std::string jar = absl::StrCat("/usr/share/java/", GetParam(), ".jar");
  const absl::StatusOr<Inputs> inputs = ReadInputs({jar}, Wanted::kClasses);
  ASSERT_TRUE(inputs.ok()) << inputs.status() << "; run tools/setup test";
  std::mt19937 random(7);
  const std::string folder = NewFolder();
  Words names;
  for (const InputClass& input : inputs->classes) {
    if (absl::StrContains(input.origin, "META-INF")) continue;
    const auto edited = EditMethods(input.file.bytes, [&](const Code& code, CodeEditor& editor) {
      if (random() % 2000 < code.instructions.size()) StretchAJump(random(), code, editor);
    });
    ASSERT_TRUE(edited.ok()) << input.origin << ": " << edited.status();
    if (*edited == input.file.bytes) continue;
    WriteFile(absl::StrCat(folder, "/", input.file.Name(), ".class"), *edited);
    names.push_back(JavaName(input.file.Name()));
  }
  const std::string list = WriteFile(folder + "/names", absl::StrJoin(names, "\n"));
  const std::string verified = RunTool("java", {"-cp", kProgramsJar, "Verify", list, folder, jar});
  EXPECT_GT(std::stoi(verified), 20);
}

INSTANTIATE_TEST_SUITE_P(Debian, RealJarTest, testing::Values("h2", "ecj", "kotlin-stdlib"));

TEST(CodeEditorTest, RelocatesSubroutinesAndAddsNoFramesToOldClasses) {
  // Throws null unless the subroutine ran.
  const std::string tiny = TinyClass(
      "\x03\x3c"        //  0: iconst_0, istore_1
      "\xa8\0\x0a"      //  2: jsr 12
      "\x1b\x9a\0\x05"  //  5: iload_1, ifne 11
      "\x01\xbf"        //  9: aconst_null, athrow
      "\xb1"            // 11: return
      "\x4d\x84\1\1"    // 12: astore_2, iinc 1 1
      "\xa9\2"s);       // 16: ret 2
  const std::string edited = EditMethods(tiny, [](const Code&, CodeEditor& editor) {
                               editor.InsertBefore(5, kFar);
                             }).value();
  EXPECT_EQ(RunMain("Tiny", edited), "");
  const std::string listing = Javap(edited);
  EXPECT_TRUE(absl::StrContains(listing, "jsr_w") && absl::StrContains(listing, "goto_w"));
  EXPECT_FALSE(absl::StrContains(listing, "StackMapTable"));
}

TEST(CodeEditorTest, InsertedCodeGetsItsOwnSlots) {
  const std::string edited =
      EditMethods(TinyClass("\x01\xbf"), [](const Code&, CodeEditor& editor) {
        ConstantPool unused;
        Assembler code(unused);
        const uint32_t local = editor.ReserveLocals(2);
        editor.ReserveStack(2);
        code.Op(kLconst0).Op(kDup2).Op(kDup2).Store("J", local).Op(kPop2).Op(kPop2);
        editor.InsertBefore(0, code.Take());
        editor.Replace(1, code.Op(kPop).Op(kReturn).Take());
      }).value();
  EXPECT_EQ(RunMain("Tiny", edited), "");
}

TEST(CodeEditorTest, RefusesToOutgrowAMethod) {
  const auto grow = [](size_t size) {
    return EditMethods(TinyClass("\xb1"), [&](const Code&, CodeEditor& editor) {
      editor.InsertBefore(0, std::string(size - 1, kNop));
    });
  };
  EXPECT_EQ(RunMain("Tiny", grow(65535).value()), "");
  EXPECT_TRUE(absl::IsResourceExhausted(grow(65536).status()));
}

}  // namespace
}  // namespace weft::classfile
