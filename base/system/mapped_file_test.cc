#include "base/system/mapped_file.h"

#include <gmock/gmock.h>
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "base/testing/test_files.h"

namespace weft {
namespace {

absl::StatusOr<std::string> ContentsOf(const std::string& path) {
  const absl::StatusOr<MappedFile> file = MappedFile::Open(path, [](double) {});
  if (!file.ok()) return file.status();
  file->Release(1, file->bytes().size());
  return std::string(file->bytes());
}

// In several members, as a JVM writes it.
class Packed : public testing::Test {
 protected:
  Packed() {
    std::mt19937 random(1);
    while (text_.size() < 3'000'000) text_ += std::to_string(random() % 1000);
    for (size_t at = 0; at < text_.size(); at += 1 << 20) {
      const std::string part = text_.substr(at, 1 << 20);
      gzFile file = gzopen(path_.c_str(), at == 0 ? "wb1" : "ab1");
      gzwrite(file, part.data(), part.size());
      gzclose(file);
    }
  }

  std::string text_;
  const std::string path_ = TestPath("packed");
};

TEST(MappedFile, GivesAPlainFile) {
  EXPECT_EQ(ContentsOf(WriteTestFile("plain", "some text")).value(), "some text");
  EXPECT_EQ(ContentsOf(WriteTestFile("empty", "")).value(), "");
  EXPECT_EQ(ErrorOf(ContentsOf(TestPath("folder/"))), "not a regular file");
}

TEST_F(Packed, GivesEveryMember) {
  EXPECT_TRUE(ContentsOf(path_).value() == text_);
  EXPECT_EQ(MappedFile::StartOf(path_, 9), text_.substr(0, 9));
}

TEST_F(Packed, GivesWhatItHasIfCutShort) {
  std::filesystem::resize_file(path_, std::filesystem::file_size(path_) / 2);
  const std::string contents = ContentsOf(path_).value();
  EXPECT_NEAR(contents.size(), text_.size() / 2.0, 10'000);
  EXPECT_TRUE(text_.starts_with(contents));
}

TEST_F(Packed, SaysWhereItIsDamaged) {
  std::fstream(path_).seekp(100'000) << "damage";
  EXPECT_THAT(ErrorOf(ContentsOf(path_)),
              testing::ContainsRegex("gzip data is damaged.* offset [0-9]+"));
}

}  // namespace
}  // namespace weft
