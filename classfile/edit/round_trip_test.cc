#include <atomic>
#include <filesystem>
#include <iostream>
#include <string>

#include "base/parallel_for.h"
#include "classfile/inputs/inputs.h"
#include "classfile/testing/jdks.h"
#include "classfile/testing/samples.h"
#include "gtest/gtest.h"

namespace weft::classfile {
namespace {

// A folder with all of a JDK's classes, loose or in archives.
std::string ClassesOf(int release) {
  const std::string home = JdkHome(release);
  if (release == 8) return home + "/jre/lib";
  if (std::filesystem::exists(home + "/jmods")) return home + "/jmods";
  std::string folder = NewFolder();
  RunTool("jimage", {"extract", "--dir", folder, home + "/lib/modules"}, release);
  return folder;
}

class RoundTripTest : public testing::TestWithParam<int> {};

TEST_P(RoundTripTest, EveryClassOfTheJdkIsWrittenBackByteForByte) {
  if (JdkHome(GetParam()).empty()) GTEST_SKIP() << "tools/setup test installs this JDK";
  const absl::StatusOr<Inputs> inputs = ReadInputs({ClassesOf(GetParam())}, Wanted::kClasses);
  ASSERT_TRUE(inputs.ok()) << inputs.status();
  for (const DamagedInput& damaged : inputs->damaged) {
    ADD_FAILURE() << damaged.origin << ": " << damaged.reason;
  }
  std::atomic<size_t> methods = 0;
  ParallelFor(inputs->classes.size(), [&](size_t i) {
    const InputClass& input = inputs->classes[i];
    EXPECT_TRUE(input.file.Write() == input.file.bytes) << input.origin;
    const auto edited = EditMethods(input.file.bytes, [&](const Code&, CodeEditor&) { ++methods; });
    EXPECT_TRUE(edited.ok() && *edited == input.file.bytes) << input.origin << edited.status();
  });
  EXPECT_GT(inputs->classes.size(), 15000);
  std::cout << inputs->classes.size() << " classes, " << methods << " methods\n";
}

INSTANTIATE_TEST_SUITE_P(Jdks, RoundTripTest, testing::Values(kHostJdk, 8, 25));

}  // namespace
}  // namespace weft::classfile
