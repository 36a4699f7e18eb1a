#include "specs/config/attach_request.h"

#include <gmock/gmock.h>

#include "base/testing/test_files.h"

namespace weft {
namespace {

TEST(AttachRequest, TheReplyReplacesTheRequest) {
  const std::string path = WriteTestFile("exchange", "");
  const AttachRequest request{AttachCommand::kDetach, "out=/a,,b\n" + std::string(5000, 'c')};
  ASSERT_TRUE(WriteAttachRequest(path, request).ok());
  EXPECT_EQ(ReadAttachRequest(path).value(), request);
  EXPECT_FALSE(ReadAttachReply(path).ok());

  const AttachReply reply{true, "two\nlines", "/a b/capture-1-2.json"};
  ASSERT_TRUE(WriteAttachReply(path, reply).ok());
  EXPECT_EQ(ReadAttachReply(path).value(), reply);
  EXPECT_FALSE(ReadAttachRequest(path).ok());
}

TEST(AttachRequest, NeitherCreatesAFileNorFollowsALink) {
  EXPECT_FALSE(WriteAttachReply(TestPath("absent"), {}).ok());
  const std::string other = WriteTestFile("other", "mine");
  std::filesystem::create_symlink(other, TestPath("link"));
  EXPECT_FALSE(WriteAttachReply(TestPath("link"), {}).ok());
  EXPECT_EQ(std::filesystem::file_size(other), 4);
}

}  // namespace
}  // namespace weft
