#include "analysis/escape/escape.h"

#include <algorithm>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "analysis/escape/program_sites.h"
#include "classfile/inputs/inputs.h"
#include "gtest/gtest.h"

namespace weft {
namespace {

using classfile::ClassFile;

class Escapes : public testing::Test {
 protected:
  Escapes() {
    for (const classfile::InputClass& input : inputs_.classes) all_.push_back(&input.file);
  }

  const ClassFile& Named(std::string_view name) const {
    return **std::ranges::find(all_, name, &ClassFile::Name);
  }

  // Compares each marked line with the first or the last of its alternatives.
  void ExpectFates(const std::vector<const ClassFile*>& program, bool last) const {
    std::vector<Skipped> skipped;
    const std::vector<Site> sites =
        DescribeClass(Named("Journeys"), WrapperTable::Shipped(), EscapeAnalysis(program), skipped)
            .sites;
    std::ifstream source("analysis/escape/testdata/Journeys.java");
    int checked = 0;
    int line = 1;
    for (std::string text; std::getline(source, text); ++line) {
      const std::vector<std::string> halves = absl::StrSplit(text, "// -> ");
      if (halves.size() == 1) continue;
      const std::vector<std::string> fates = absl::StrSplit(halves.back(), " | ");
      const auto site = std::ranges::find(sites, line, &Site::line);
      ASSERT_NE(site, sites.end()) << text;
      const std::string fate = absl::StrCat(Name(site->escape), " ", site->stored_in);
      EXPECT_EQ(absl::StripAsciiWhitespace(fate), last ? fates.back() : fates.front()) << text;
      ++checked;
    }
    EXPECT_GT(checked, 0);
  }

  const classfile::Inputs inputs_ =
      classfile::ReadInputs({"analysis/escape/journeys.jar"}, classfile::Wanted::kClasses).value();
  std::vector<const ClassFile*> all_;
};

TEST_F(Escapes, InTheWholeProgram) { ExpectFates(all_, false); }

TEST_F(Escapes, InOneClassAlone) { ExpectFates({&Named("Journeys")}, true); }

TEST_F(Escapes, AClassInTwoVersionsProvesNothing) {
  std::vector<ClassFile> copies;
  for (const ClassFile* file : all_) copies.push_back(ClassFile::Parse(file->bytes).value());
  std::vector<const ClassFile*> program = all_;
  for (const ClassFile& copy : copies) program.push_back(&copy);
  ExpectFates(program, true);
}

}  // namespace
}  // namespace weft
