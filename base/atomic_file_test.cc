#include "base/atomic_file.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "base/files.h"
#include "base/test_files.h"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

TEST(AtomicFile, AFailureNamesThePathAndLeavesNothingBehind) {
  const std::string path = TestPath("folder");
  std::filesystem::create_directory(path);
  EXPECT_THAT(std::string(WriteFileAtomically(path, "text").message()), StartsWith(path));
  EXPECT_THAT(ListFolder(TestPath("")).value(), ElementsAre(path));
}

}  // namespace
}  // namespace weft
