#include "report/callers/callers.h"

#include <gmock/gmock.h>

namespace weft {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

const SitePlace kMake{"a.B", "make", 3};
const SitePlace kChurn{"a.B", "churn", 4};
const SitePlace kKeep{"a.B", "keep", 5};
const FeedSite kSite{kMake, SiteKind::kArray, "byte[]"};

std::vector<RowPart> Split(std::vector<SampledStack> stacks, std::vector<Snapshot> censuses = {}) {
  Capture jvm;
  jvm.profile = {{kSite}, {kMake, kChurn, kKeep}, std::move(stacks)};
  jvm.heap.snapshots = std::move(censuses);
  return CallerShares({jvm}).Split({.class_name = "a.B",
                                    .method = "make",
                                    .line = 3,
                                    .kind = SiteKind::kArray,
                                    .type = "byte[]",
                                    .allocated = 100,
                                    .allocated_bytes = 1000,
                                    .live = 7,
                                    .live_bytes = 70});
}

TEST(CallerShares, AddUpToTheRow) {
  EXPECT_THAT(Split({{0, 10, 0, {}}, {0, 10, 0, {0, 1}}, {0, 10, 5, {0, 2}}}),
              ElementsAre(FieldsAre(IsEmpty(), 33, 333, 0, 0),
                          FieldsAre(ElementsAre(kMake, kChurn), 34, 334, 0, 0),
                          FieldsAre(ElementsAre(kMake, kKeep), 33, 333, 7, 70)));
}

TEST(CallerShares, DoNotBlameTheBusiestCallerForWhatIsKept) {
  EXPECT_THAT(Split({{0, 90, 0, {0, 1}}, {0, 10, 0, {0, 2}}}).front(),
              FieldsAre(IsEmpty(), 0, 0, 7, 70));
  const Snapshot census{.sites = {kSite}, .stacks = {{1, 0, {4, {kMake, kKeep}}}}};
  EXPECT_THAT(Split({{0, 90, 0, {0, 1}}}, {census}).back(),
              FieldsAre(ElementsAre(kMake, kKeep), 0, 0, 7, 70));
}

TEST(CallerShares, LeaveARowWithoutStacksWhole) {
  EXPECT_THAT(Split({}), ElementsAre(FieldsAre(IsEmpty(), 100, 1000, 7, 70)));
}

}  // namespace
}  // namespace weft
