#ifndef WEFT_BASE_TESTING_TEST_FILES_H_
#define WEFT_BASE_TESTING_TEST_FILES_H_

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace weft {

// The path of `name` in a folder that is the running test's own.
inline std::string TestPath(std::string_view name) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const auto folder =
      std::filesystem::path(testing::TempDir()) / test.test_suite_name() / test.name();
  std::filesystem::create_directories((folder / name).parent_path());
  return folder / name;
}

inline std::string WriteTestFile(std::string_view name, std::string_view contents) {
  std::string path = TestPath(name);
  std::ofstream(path, std::ios::binary) << contents;
  return path;
}

// What follows `mark` in a source file, by the number of each line that has it.
inline std::map<int, std::string> MarkedLines(const std::string& path, std::string_view mark) {
  std::map<int, std::string> marked;
  std::ifstream source(path);
  std::string line;
  for (int number = 1; std::getline(source, line); ++number) {
    if (const size_t at = line.find(mark); at != line.npos)
      marked[number] = line.substr(at + mark.size());
  }
  return marked;
}

// The error's message; empty if there is none.
template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return std::string(result.status().message());
}

}  // namespace weft

#endif  // WEFT_BASE_TESTING_TEST_FILES_H_
