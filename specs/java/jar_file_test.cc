#include <gmock/gmock.h>

#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "base/files/files.h"
#include "base/testing/test_files.h"
#include "specs/load/load_config.h"

namespace weft {
namespace {

using testing::HasSubstr;

constexpr std::string_view kGuard =
    "[[guard]]\nname = 'a'\ntype = 'a.B'\n[[guard.on]]\ncall = 'f'\n";

// Packs the test's folder `in`.
std::string Pack(std::string_view flags = "") {
  std::string jar = TestPath("specs.jar");
  const std::string command =
      absl::StrCat("external/jdk/bin/jar -cM", flags, "f ", jar, " -C ", TestPath("in"), " .");
  EXPECT_EQ(std::system(command.c_str()), 0);
  return jar;
}

absl::StatusOr<Config> LoadJar(const std::string& path) { return LoadConfig({.specs = {path}}); }

TEST(JarOfSpecs, GivesEveryEntryInNameOrder) {
  WriteTestFile("in/b/b.toml", absl::StrCat("\xEF\xBB\xBF\n", kGuard));
  WriteTestFile("in/a.toml", kGuard);
  WriteTestFile("in/__MACOSX/._a.toml", "\1");
  for (const std::string_view flags : {"", "0"}) {
    const std::string launcher = "#!/bin/sh\n" + ReadFileStart(Pack(flags), 1 << 20).value();
    const Config config = LoadJar(WriteTestFile("app.jar", launcher)).value();
    ASSERT_EQ(config.rules.size(), 2);
    EXPECT_EQ(config.rules[1].origin, TestPath("app.jar") + "!/b/b.toml:2");
  }
}

TEST(JarOfSpecs, MayHaveSignaturesAroundItAndZip64Fields) {
  WriteTestFile("in/a.toml", kGuard);
  const std::string plain = ReadFileStart(Pack(), 1 << 20).value();
  // The same entry, with its offset in an extra field of 12 bytes.
  std::string wide = plain;
  const size_t entry = wide.rfind("PK\1\2");
  wide[wide.size() - 10] += 12;
  wide[entry + 30] += 12;
  wide.insert(entry + 46 + wide[entry + 28], std::string("\1\0\10\0\0\0\0\0\0\0\0\0", 12));
  wide.replace(entry + 42, 4, 4, '\xff');
  const std::string comment = "PK\5\6" + std::string(18, '\0');
  for (std::string jar : {plain, wide}) {
    jar[jar.size() - 2] = static_cast<char>(comment.size());
    const std::string path = WriteTestFile("app.jar", absl::StrCat("# PK\3\4\n", jar, comment));
    EXPECT_EQ(LoadJar(path).value().rules.size(), 1);
  }
}

TEST(JarOfSpecs, ALibrarysAreUnderMetaInf) {
  WriteTestFile("in/a/B.class", "");
  WriteTestFile("in/settings.toml", "[server]");
  EXPECT_THAT(ErrorOf(LoadJar(Pack())), HasSubstr("META-INF/weft/"));
  WriteTestFile("in/META-INF/weft/a.toml", kGuard);
  EXPECT_EQ(LoadJar(Pack()).value().rules.size(), 1);
}

TEST(JarOfSpecs, RefusesPathsAndHugeEntries) {
  WriteTestFile("in/a.toml", "[monitor]\nout = 'here'");
  EXPECT_THAT(ErrorOf(LoadJar(Pack())), HasSubstr("a.toml: a spec in a jar cannot name a path"));
  WriteTestFile("in/a.toml", std::string(5 << 20, '\n'));
  EXPECT_THAT(ErrorOf(LoadJar(Pack())), HasSubstr("a.toml: larger than the limit of 4 MiB"));
}

TEST(JarOfSpecs, DamageIsNeverMisread) {
  WriteTestFile("in/a.toml", kGuard);
  const std::string bytes = ReadFileStart(Pack(), 1 << 20).value();
  for (size_t i = 0; i < bytes.size(); ++i) {
    EXPECT_FALSE(LoadJar(WriteTestFile("cut.zip", bytes.substr(0, i))).ok()) << i;
    std::string changed = bytes;
    changed[i] = static_cast<char>(~changed[i]);
    const absl::StatusOr<Config> config = LoadJar(WriteTestFile("changed.zip", changed));
    EXPECT_TRUE(!config.ok() || config->rules.at(0).name == "a") << i;
  }
}

}  // namespace
}  // namespace weft
