// Captures of version 2 that the agent wrote for programs like those in tests/field. Never edit
// them: captures like them are on users' disks.

#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "base/files/files.h"
#include "capture/file/capture_file.h"
#include "capture/file/capture_reader.h"
#include "verdict/judge.h"

namespace weft::verdict {
namespace {

std::string Recorded(const std::string& name) {
  return ReadTextFile("verdict/testdata/" + name + ".json", 1).value();
}

Judgement JudgementOn(const std::string& name) {
  return Judge(ParseCapture(Recorded(name)).value());
}

TEST(Recorded, ABacklogLeaksThoughItsEntriesTurnOver) {
  const Judgement judgement = JudgementOn("backlog");
  ASSERT_EQ(judgement.leaks.size(), 1);
  EXPECT_EQ(judgement.leaks[0].holder, "Backlog.writer");
  EXPECT_EQ(judgement.leaks[0].place, (SitePlace{"Backlog", "request", 17}));
  EXPECT_EQ(judgement.holders.at(0).retained_bytes, judgement.leaks[0].live_bytes);
}

TEST(Recorded, ACacheThatIsStillFillingHasItsBound) {
  const Judgement judgement = JudgementOn("filling_lru");
  EXPECT_EQ(judgement.not_judged, "");
  EXPECT_THAT(judgement.leaks, testing::IsEmpty());
  EXPECT_THAT(judgement.excused.at(0).reason, testing::HasSubstr("FillingLru$1:10"));
}

TEST(Recorded, FinalizersThatOnlyWaitForACollectionAreNoLeak) {
  const Judgement judgement = JudgementOn("finalizers_keep_up");
  EXPECT_EQ(judgement.not_judged, "");
  EXPECT_THAT(judgement.leaks, testing::IsEmpty());
}

TEST(Recorded, DirectBuffersLeakThoughTheHeapHardlyGrows) {
  const Judgement judgement = JudgementOn("direct_buffers");
  ASSERT_EQ(judgement.leaks.size(), 1);
  EXPECT_EQ(judgement.leaks[0].holder, "DirectPerUpload.uploads");
  EXPECT_EQ(TotalTaken(judgement.leaks[0]).amount, 600 << 18);
  EXPECT_EQ(judgement.account->parts.at(4).bytes, 600 << 18);
  EXPECT_EQ(CaptureJson(ParseCapture(Recorded("direct_buffers")).value()),
            Recorded("direct_buffers"));
}

TEST(Recorded, IsReadWhole) {
  const std::string text = Recorded("backlog");
  const auto one_line = [](const std::string& json) {
    return absl::StrReplaceAll(json, {{"\n", ""}});
  };
  EXPECT_TRUE(one_line(CaptureJson(ParseCapture(text).value())) == one_line(text));
}

TEST(Recorded, IsRefusedIfANodePointsNowhere) {
  const std::string text =
      absl::StrReplaceAll(Recorded("backlog"), {{"\"nodes\":[[0,0,", "\"nodes\":[[0,9999,"}});
  EXPECT_THAT(ParseCapture(text).status().message(),
              testing::HasSubstr("heap.snapshots[0] refers to"));
}

}  // namespace
}  // namespace weft::verdict
