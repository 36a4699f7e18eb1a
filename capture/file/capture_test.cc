// The capture format, and what the agent derives from a capture.

#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "base/files/files.h"
#include "base/testing/test_files.h"
#include "capture/file/capture_file.h"
#include "capture/file/capture_reader.h"
#include "capture/file/memdefender_csv.h"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Never edit this file: captures like it are on users' disks.
std::string Frozen() { return ReadTextFile("capture/testdata/version1.json", 1).value(); }

std::string ErrorAfter(std::string_view from, std::string_view to) {
  return ErrorOf(ParseCapture(absl::StrReplaceAll(Frozen(), {{from, to}})));
}

TEST(Capture, ReadsAllOfVersion1) {
  const Capture capture = ParseCapture(Frozen()).value();
  EXPECT_EQ(capture.pid, 4242);
  ASSERT_EQ(capture.rows.size(), 3);
  EXPECT_EQ(capture.rows[1].generations.at(1).freed, 500);
  EXPECT_EQ(capture.rows[2].bci, std::nullopt);
  EXPECT_EQ(capture.rows[2].live_bytes_error, 1600);
  EXPECT_EQ(CaptureJson(capture),
            absl::StrReplaceAll(Frozen(), {{"\"version\":1", "\"version\":2"}}));
}

TEST(Capture, RefusesCensusesThatAreOutOfOrder) {
  Capture capture = ReadCapture("capture/testdata/version2.json").value();
  ASSERT_EQ(capture.heap.snapshots.size(), 6);
  std::swap(capture.heap.snapshots[0], capture.heap.snapshots[1]);
  EXPECT_THAT(ErrorOf(ParseCapture(CaptureJson(capture))), HasSubstr("out of order"));
}

TEST(Capture, KeepsAwkwardNames) {
  const Capture capture = {.main = "a\"b\\\n\x1b é \xff"};
  EXPECT_EQ(ParseCapture(CaptureJson(capture))->main, "a\"b\\\n\x1b é \xef\xbf\xbd");
}

TEST(Capture, RefusesANewerVersionButIgnoresNewKeys) {
  EXPECT_THAT(ErrorAfter("\"version\":1", "\"version\":3"), HasSubstr("use a newer Weft"));
  EXPECT_EQ(ErrorAfter("\"pid\"", "\"later\":[1],\"pid\""), "");
}

TEST(Capture, NamesTheDamage) {
  EXPECT_THAT(ErrorAfter("600,\"live\":300", "600,\"live\":-1"),
              HasSubstr("rows[1].live is not a count"));
  EXPECT_THAT(ErrorAfter("600,\"live\":300,", "600,"), HasSubstr("rows[1].live is missing"));
  EXPECT_THAT(ErrorAfter("\"array\"", "\"x\""), HasSubstr("rows[0].kind has the unknown value"));
  EXPECT_THAT(ErrorAfter("weft-capture", "weft-sites"), HasSubstr("not a capture"));
  EXPECT_THAT(ErrorOf(ParseCapture(std::string(100000, '['))), HasSubstr("nested"));
  const std::string whole = Frozen();
  for (size_t size = 0; size < whole.size() - 1; size += 37) {
    EXPECT_THAT(ErrorOf(ParseCapture(whole.substr(0, size))), HasSubstr("cut short")) << size;
  }
}

TEST(Capture, ALaterOneReplacesTheSameJvmsEarlierOne) {
  const std::string folder = TestPath("new/out");
  ASSERT_TRUE(WriteCapture({.pid = 7, .start_time_ms = 9, .reason = "dump"}, folder).ok());
  const std::string path =
      WriteCapture({.pid = 7, .start_time_ms = 9, .reason = "exit"}, folder).value();
  EXPECT_THAT(ListFolder(folder).value(), ElementsAre(path));
  EXPECT_EQ(ReadCapture(path)->reason, "exit");
  EXPECT_TRUE(IsOwnCapture(path));
  EXPECT_FALSE(IsOwnCapture(WriteTestFile("capture-1-2.json", "{}")));
  EXPECT_FALSE(IsOwnCapture(WriteTestFile("capture-kept.json", Frozen())));
}

TEST(MemDefenderCsv, HasARowForEachLineAndType) {
  Capture capture = ParseCapture(Frozen()).value();
  capture.rows[2] = capture.rows[1];
  capture.rows[2].bci = 20;
  capture.rows.push_back({.class_name = "=a$B", .type = "a.Item[][]", .allocated = 1, .freed = 1});
  EXPECT_EQ(MemDefenderCsv(capture, true),
            "Source,Class,#AliveObjects,#AllocatedObjects,#DeAllocatedObjects,"
            "Allocated Memory (bytes),Generational Information\n"
            "'=a$B:-1,[[La.Item;,0,1,1,0\n"
            "a.B:48,a.Item,600,1800,1200,9600,0=1200:200:800,2=600:1000:400\n"
            "a.B:60,[B,0,5000,5000,0,0=5000:5000:5000\n");
}

TEST(MemDefenderCsv, LeavesWhatCountDoesNotMeasureEmpty) {
  Capture capture = ParseCapture(Frozen()).value();
  capture.track = Track::kCount;
  capture.rows.resize(1);
  EXPECT_EQ(MemDefenderCsv(capture, false), "a.B:60,[B,,5000,,,0=5000::\n");
}

}  // namespace
}  // namespace weft
