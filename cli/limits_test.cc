// Input past a limit is refused with status 2 and its name, by a process that has 1 GB.

#include "cli/test_shell.h"
#include "gmock/gmock.h"

namespace weft {
namespace {

void ExpectRefusal(const std::string& prepare, const std::string& command,
                   const std::string& file) {
  const Outcome outcome = Shell(absl::StrCat(prepare, "; ulimit -v 1000000; weft ", command));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::AllOf(testing::HasSubstr(file), testing::HasSubstr("limit")));
}

TEST(Limits, AnEntry) {
  ExpectRefusal("truncate -s 65M A.class; jar cfM big.jar A.class", "sites big.jar", "big.jar");
  ExpectRefusal("true", "check big.jar", "big.jar");
}

TEST(Limits, ArchivesInArchives) {
  ExpectRefusal(
      "touch A.class; jar cfM 0.jar A.class; for i in 1 2 3 4 5 6 7 8 9; do jar cfM $i.jar $((i - "
      "1)).jar; done",
      "sites 9.jar", "9.jar");
}

TEST(Limits, ASpecsSize) {
  for (const std::string file : {"big.toml", "big.crysl", "big.properties"}) {
    ExpectRefusal("truncate -s 2G " + file, "run --spec " + file + " -- true", file);
  }
}

TEST(Limits, ASpecsDepth) {
  const std::string deep(900, '(');
  WriteTestFile(
      "deep.toml",
      "[[guard]]\nname = 'a'\ntype = 'A'\n[[guard.on]]\ncall = 'b'\nrequires = '" + deep + "'");
  WriteTestFile("deep.crysl", "SPEC A\nCONSTRAINTS " + deep);
  WriteTestFile("arrays.toml", "a = " + std::string(100, '[') + std::string(100, ']'));
  for (const std::string file : {"deep.toml", "deep.crysl", "arrays.toml"})
    ExpectRefusal("true", "run --spec " + file + " -- true", file);
}

}  // namespace
}  // namespace weft
