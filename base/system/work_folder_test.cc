#include "base/system/work_folder.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/system/scratch.h"
#include "base/testing/test_files.h"

namespace weft {
namespace {

TEST(WorkFolder, LeavesNothingAndSaysWhatToDoIfItCannotBeMade) {
  const std::string before = TemporaryFolder();
  const std::string chosen = TestPath("work/");
  setenv("TMPDIR", chosen.c_str(), 1);
  {
    const WorkFolder folder = WorkFolder::Create("weft-a").value();
    EXPECT_THAT(folder.path(), testing::ContainsRegex("^/.*/work/+weft-a-"));
    EXPECT_TRUE(std::ofstream(folder.path() + "/file").is_open());
  }
  EXPECT_TRUE(std::filesystem::is_empty(chosen));
  setenv("TMPDIR", (chosen + "missing").c_str(), 1);
  EXPECT_THAT(ErrorOf(WorkFolder::Create("weft-a")), testing::HasSubstr("set TMPDIR"));
  setenv("TMPDIR", before.c_str(), 1);
}

}  // namespace
}  // namespace weft
