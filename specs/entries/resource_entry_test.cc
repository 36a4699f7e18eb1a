#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "base/testing/test_files.h"
#include "specs/load/load_config.h"

namespace weft {
namespace {

absl::StatusOr<Config> LoadResource(std::string_view keys) {
  return LoadConfig({.specs = {WriteTestFile("pool.toml", absl::StrCat("[[resource]]\n", keys))}});
}

TEST(ResourceEntry, FollowsTheShippedOnes) {
  const auto config = LoadResource(
      "resource = ' Direct'\r\nkind = 'slab'\r\nclass = 'a.Pool'\r\nacquire = 'new(int)'\r\n"
      "release = ['a.Slab#close']\r\nbytes = 'Argument 1'\r\nkey = 'this.Id'\r\n");
  ASSERT_EQ(ErrorOf(config), "");
  EXPECT_EQ(config->resources.front().kind, "direct buffer");
  const ResourceEntry& entry = config->resources.back();
  EXPECT_EQ(entry.resource, Resource::kDirect);
  EXPECT_THAT(
      entry.methods,
      testing::ElementsAre(testing::FieldsAre(ResourceMethod::kAcquires, "a/Pool", "<init>", "(I)"),
                           testing::FieldsAre(ResourceMethod::kReleases, "a/Slab", "close", "")));
  EXPECT_THAT(entry.bytes, testing::FieldsAre(Operand::kArgument, 0, ""));
  EXPECT_THAT(entry.key, testing::FieldsAre(Operand::kField, 0, "Id"));
}

TEST(ResourceEntry, AMistakeIsNamedWithItsPlace) {
  const std::string start = "resource = 'native'\nkind = 'slab'\n";
  const std::string pair = start + "acquire = 'a.B#take'\nrelease = 'a.B#drop'\n";
  const std::pair<std::string, std::string> mistakes[] = {
      {"resource = 'heap'", "pool.toml:2"},
      {"resource = 'thread'", "did you mean \"threads\"?"},
      {"kind = 'slab'", "needs the key \"resource\""},
      {"resource = 'threads'", "needs the key \"kind\""},
      {start, "needs either"},
      {start + "acquire = 'take'", "pool.toml:4: acquire: needs its class"},
      {start + "acquire = 'a.B#take'", "needs \"release\""},
      {start + "owns = 'a.B#take'\nrelease = 'a.B#drop'", "goes with"},
      {pair, "\"bytes\" is needed"},
      {pair + "bytes = 'argument 0'", "pool.toml:6: bytes: expected this.FIELD"},
      {pair + "handle = 'this.id'", "pool.toml:6: handle: expected this,"}};
  for (const auto& [keys, message] : mistakes)
    EXPECT_THAT(ErrorOf(LoadResource(keys)), testing::HasSubstr(message)) << keys;
}

}  // namespace
}  // namespace weft
