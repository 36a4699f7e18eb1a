#include "classfile/testing/jdks.h"
#include "gmock/gmock.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string kJar = Absolute("cli/mubench/Weft.jar");

TEST(Runner, FollowsTheProtocolOnJava8) {
  const std::string jdk = QuoteWord(classfile::JdkHome(8));
  const Outcome outcome = Shell(absl::StrCat(
      "mkdir 'the classes' && ", jdk, "/bin/javac -g -d 'the classes' ",
      Absolute("cli/mubench/testdata/Shelf.java"), " && ", jdk, "/bin/java -jar ", kJar,
      " detector_mode 0 target_src_path . target_classpath 'the classes' dep_classpath 'the "
      "classes:gone.jar'",
      " target found.yml run_info info.yml && cat info.yml found.yml"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("skipped the dependency gone.jar"));
  EXPECT_THAT(outcome.out,
              StartsWith("---\nclasses: 2\nfindings: 2\n---\nfile: \"shop/Shelf.java\"\nmethod: "
                         "\"Label(Entry, byte[][])\"\nline: 11\nrule: \"unclosed\"\n"));
  EXPECT_THAT(outcome.out,
              HasSubstr("method: \"first(List, int)\"\nline: 20\nrule: \"iterator\"\n"));
}

TEST(Runner, RefusesAnUnknownKey) {
  const Outcome outcome =
      Shell(absl::StrCat(QuoteWord(classfile::JdkHome(8)), "/bin/java -jar ", kJar, " targt x"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("unknown key targt"));
}

TEST(Runner, NeedsNoLibraryAndIsListedWithItsChecksum) {
  EXPECT_THAT(Shell(QuoteWord(classfile::Installed("toolchain/bin/readelf")) + " -d " +
                    Absolute("cli/mubench/analyser"))
                  .out,
              HasSubstr("no dynamic section"));
  EXPECT_EQ(classfile::ReadFile("cli/mubench/releases.yml"),
            absl::StrCat("- cli_version: 0.0.13\n  md5: \"",
                         Shell("md5sum " + kJar).out.substr(0, 32), "\"\n"));
}

}  // namespace
}  // namespace weft
