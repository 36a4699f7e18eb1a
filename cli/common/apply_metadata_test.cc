#include "cli/common/apply_metadata.h"

#include <gmock/gmock.h>

#include <sstream>

#include "analysis/metadata/metadata_writer.h"
#include "base/testing/test_files.h"
#include "cli/common/code_origins.h"

namespace weft {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr char kJar[] = "analysis/holders/bounds_sample.jar";

std::string AsJson(const Metadata& metadata) {
  std::ostringstream json;
  WriteMetadata(metadata, MetadataFormat::kJson, json);
  return json.str();
}

TEST(LoadSites, GivesTheSameFromClassesAsFromTheirMetadata) {
  const Metadata analysed = LoadSites({kJar}).value();
  ASSERT_THAT(analysed.bounds, Not(IsEmpty()));
  ASSERT_THAT(analysed.field_calls, Not(IsEmpty()));
  const Metadata read = LoadSites({WriteTestFile("any-name", AsJson(analysed))}).value();
  EXPECT_EQ(read.bounds, analysed.bounds);
  EXPECT_EQ(read.field_calls, analysed.field_calls);
  EXPECT_GT(LoadSites({kJar, "tests/cli/programs/keeper.jar"}).value().classes.size(),
            analysed.classes.size());
}

TEST(LoadSites, RefusesWhatItCannotUse) {
  const std::string metadata = WriteTestFile("sites.json", AsJson({}));
  EXPECT_THAT(ErrorOf(LoadSites({kJar, metadata})), HasSubstr("must be given alone"));
  EXPECT_THAT(ErrorOf(LoadSites({WriteTestFile("bad.json", "sites")})), HasSubstr("not JSON"));
  EXPECT_THAT(ErrorOf(LoadSites({"missing.jar"})), HasSubstr("missing.jar"));
}

TEST(ApplyMetadata, GivesADumpLinesAndNoSitesAndSaysThatItIsTakenOnTrust) {
  const Metadata metadata = LoadSites({kJar}).value();
  const auto add = std::ranges::find(metadata.field_uses, FieldUseKind::kAdd, &FieldUse::kind);
  ASSERT_NE(add, metadata.field_uses.end());
  Report report{.holders = {{.holder = add->field}},
                .dumps = HeapDumps{.files = {{}}, .loaded_classes = {add->class_name}}};
  ApplyMetadata(metadata, report);
  EXPECT_THAT(report.holders[0].added_at, Not(IsEmpty()));
  EXPECT_THAT(report.entries, IsEmpty());
  EXPECT_THAT(report.notes,
              testing::ElementsAre(testing::HasSubstr("taken to be of the same build")));
}

TEST(FileOfOrigin, IsTheOutermostFileUnescaped) {
  EXPECT_EQ(FileOfOrigin("file:/my%20app%C3%A9.jar!/lib/a.jar!/"), "/my appé.jar");
  EXPECT_EQ(FileOfOrigin("jar:file:/a+b.jar!/"), "/a+b.jar");
  EXPECT_EQ(FileOfOrigin("file:/100%/x%2"), "/100%/x%2");
}

}  // namespace
}  // namespace weft
