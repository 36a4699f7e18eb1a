#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "analysis/metadata/metadata_json.h"
#include "analysis/metadata/metadata_writer.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace weft {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::ordered_json;

constexpr char kSample[] = "analysis/metadata/testdata/version1.json";

std::string SampleText(const char* path = kSample) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

std::string Render(const Metadata& metadata, MetadataFormat format) {
  std::ostringstream out;
  WriteMetadata(metadata, format, out);
  return out.str();
}

std::string ErrorOf(std::string_view json) {
  return std::string(ParseMetadata(json).status().message());
}

std::string ErrorAfter(std::string_view from, std::string_view to) {
  return ErrorOf(absl::StrReplaceAll(SampleText(), {{from, to}}));
}

TEST(MetadataTest, ReadsVersion1) {
  const Metadata metadata = ReadMetadata(kSample).value();
  ASSERT_EQ(metadata.classes.size(), 4);
  const Site& site = metadata.classes[1].sites.at(0);
  EXPECT_EQ(site.bci, 4);
  EXPECT_EQ(site.line, 48);
  EXPECT_EQ(site.escape, Escape::kStored);
  EXPECT_EQ(site.source->text, "new Item(\"é\", 1)");
  EXPECT_EQ(metadata.classes[1].sites.at(1).line, std::nullopt);
  EXPECT_EQ(metadata.classes[2].sites.at(0).kind, SiteKind::kBox);
  EXPECT_EQ(metadata.classes[3].sites.at(0).kind, SiteKind::kLambda);
  EXPECT_EQ(Json::parse(Render(metadata, MetadataFormat::kJson)), Json::parse(SampleText()));
}

TEST(MetadataTest, ReadsVersion1WithRules) {
  constexpr char kWithRules[] = "analysis/metadata/testdata/version1-rules.json";
  const Metadata metadata = ReadMetadata(kWithRules).value();
  EXPECT_EQ(metadata.classes.at(0).proofs.at(0).bcis.size(), 3);
  EXPECT_EQ(metadata.findings.at(0).place.line, 5);
  EXPECT_TRUE(metadata.spec_classes.at(0).bytes.starts_with("\xCA\xFE\xBA\xBE"));
  EXPECT_EQ(Json::parse(Render(metadata, MetadataFormat::kJson)),
            Json::parse(SampleText(kWithRules)));
}

TEST(MetadataTest, ReadsVersion1WithCallsAndBounds) {
  constexpr char kWithHolders[] = "analysis/metadata/testdata/version1-holders.json";
  const Metadata metadata = ReadMetadata(kWithHolders).value();
  using enum FieldCallKind;
  EXPECT_THAT(
      metadata.field_calls,
      testing::ElementsAre(
          FieldCall{"a local variable of a.B.run", kLikelyAdd, {"a.B", "run"}, "java.util.Map"},
          FieldCall{"a.B.log", kAdd, {"a.B", "put", 7}},
          FieldCall{"a.B.log", kAdd, {"a.B", "put", 9}},
          FieldCall{"a.B.log", kRemove, {"a.B", "put", 9}}));
  EXPECT_THAT(metadata.bounds,
              testing::ElementsAre(
                  Bound{BoundKind::kEntries, "a.B", "", "run", 5'000'000'000, "", "a check"},
                  Bound{BoundKind::kEachElement, "a.B", "all", "", {}, "most", "another"}));
  EXPECT_EQ(Json::parse(Render(metadata, MetadataFormat::kJson)),
            Json::parse(SampleText(kWithHolders)));
  EXPECT_THAT(ErrorOf(absl::StrReplaceAll(SampleText(kWithHolders), {{"7 9", "7 x"}})),
              HasSubstr("field_calls[1]: \"lines\" is not"));
}

TEST(MetadataTest, RoundTripsManyClassesInOrderAndNone) {
  for (const int count : {0, 1000}) {
    Metadata metadata;
    for (int i = 0; i < count; ++i) {
      metadata.classes.push_back({absl::StrCat("C", 1000 + i), "h", "", {{"m", "()V", i, i}}});
    }
    const Metadata read = ParseMetadata(Render(metadata, MetadataFormat::kJson)).value();
    ASSERT_EQ(read.classes.size(), count);
    for (int i = 0; i < count; ++i) EXPECT_EQ(read.classes[i].sites.at(0).bci, i);
  }
}

TEST(MetadataTest, AcceptsBomAnyKeyOrderAndUnknownKeys) {
  const Metadata metadata = ParseMetadata(
                                "\xef\xbb\xbf"
                                R"({"classes": [{"name": "A"}],
      "extra": [{"name": 1}], "skipped": [], "sites": [{"more": {"type": [1]}, "type": "B",
      "kind": "new", "class": "A", "method": "m", "descriptor": "()V"}],
      "version": 1, "format": "weft-sites"})")
                                .value();
  EXPECT_EQ(metadata.classes.at(0).sites.at(0).type, "B");
}

TEST(MetadataTest, RefusesNewerVersionWhateverItsShape) {
  EXPECT_THAT(ErrorOf(R"({"sites": [[1]], "format": "weft-sites", "version": 2})"),
              HasSubstr("version 2 is newer than this Weft"));
}

TEST(MetadataTest, NamesThePlaceOfDamage) {
  EXPECT_THAT(ErrorOf(SampleText().substr(0, 100)), HasSubstr("line 3"));
  EXPECT_THAT(ErrorOf("[1]"), HasSubstr("not site metadata"));
  EXPECT_THAT(ErrorOf("\xff\xfe{"), HasSubstr("UTF-16"));
  EXPECT_THAT(ErrorAfter("weft-sites", "weft-report"), HasSubstr("not site metadata"));
  EXPECT_THAT(ErrorAfter("\"array\"", "\"tuple\""),
              HasSubstr("sites[1]: \"kind\" has the unknown"));
  EXPECT_THAT(ErrorAfter("\"bci\": 2", "\"bci\": -2"), HasSubstr("sites[1]: \"bci\" is not"));
  EXPECT_THAT(ErrorAfter("\"name\": \"a.B\"", "\"name\": \"a.C\""), HasSubstr("a site of a.B"));
  EXPECT_THAT(ErrorAfter("\"classes\"", "\"klasses\""), HasSubstr("\"classes\" is missing"));
  EXPECT_EQ(ReadMetadata("no.json").status().message(), "no.json: No such file or directory");
}

TEST(MetadataTest, WritesCsv) {
  EXPECT_THAT(
      Render(ReadMetadata(kSample).value(), MetadataFormat::kCsv),
      testing::StartsWith(
          R"csv(class,method,descriptor,bci,line,kind,type,escape,stored_in,file,column,source,hash
a.B,put,(I)V,4,48,new,a.Item,stored,a.B.CACHE,src/a/B.java,20,"new Item(""é"", 1)",01
a.B,copy,()[B,2,,array,byte[],returned,,,,,01
)csv"));
}

TEST(MetadataTest, WritesText) {
  EXPECT_EQ(Render(ReadMetadata(kSample).value(), MetadataFormat::kText),
            R"(a.B:48    put   new    a.Item  stored in a.B.CACHE
    src/a/B.java:48:20: new Item("é", 1)
a.B       copy  array  byte[]  returned
# a.Twice, the version with hash 02
a.Twice:3     f  box  java.lang.Long  stays local
# a.Twice, the version with hash 03
a.Twice:4     f  lambda  java.lang.Runnable  may escape
4 sites in 4 classes; 1 skipped
)");
}

}  // namespace
}  // namespace weft
