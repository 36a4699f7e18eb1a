
#include "gmock/gmock.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

using testing::HasSubstr;

constexpr char kProgram[] = R"(class Café {
  public static void main(String[] args) { new Größe().toString(); java.util.Arrays.asList(args).iterator().next(); }
  static class Größe {}
})";

// In a folder that any user can reach, with spaces, a comma and an accent in every path.
void ExpectItWorks(const std::string& unpack, const std::string& prefix) {
  const std::string source = WriteTestFile("Main.java", kProgram);
  const std::string as_nobody = "setpriv --reuid=65534 --regid=65534 --clear-groups ";
  const std::string as_user = Shell(as_nobody + "true").status == 0 ? as_nobody : "";
  std::cout << "as " << Shell(as_user + "id").out;
  const Outcome outcome = Shell(absl::StrCat(
      "set -e; export LC_ALL=C.UTF-8; top=$(mktemp -d -p /tmp); trap 'rm -rf \"$top\"' EXIT; mkdir "
      "\"$top/a b,é\"; cd \"$top/a b,é\"; ",
      unpack, "; javac -encoding UTF-8 -d classes ", QuoteWord(source),
      "; chmod -R a+rwX \"$top\"; weft=$(echo \"$PWD\"/", prefix, "/bin/weft); ", as_user,
      "\"$weft\" run --spec jdk -- java -cp classes Café x; stat -c 'mode %a' weft-out/*; ",
      as_user, "\"$weft\" report weft-out; ", as_user, "\"$weft\" check --all classes; ls ", prefix,
      "/lib/weft ", prefix, "/share/weft/mubench/Weft/*"));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  for (const char* part :
       {"mode 600", "Café$Größe", "Café:2 breaks iterator", "Seen once at run time",
        "Found by static analysis", "libweft.so\nweft-agent.jar\nweft-api.jar\n", "releases.yml"}) {
    EXPECT_THAT(outcome.out, HasSubstr(part));
  }
}

TEST(Packages, TheTarballRunsAnywhereForAnyUser) {
  ExpectItWorks("tar -xf " + Absolute("tools/package/weft.tar.gz"), "weft-0*");
}

TEST(Packages, SoDoesTheDebianPackage) {
  ExpectItWorks("dpkg-deb -x " + Absolute("tools/package/weft.deb") + " .", "usr");
  EXPECT_THAT(Shell("dpkg-deb -f " + Absolute("tools/package/weft.deb") + " Depends").out,
              HasSubstr("libc6"));
}

TEST(Packages, AskForNothingNewerThanGlibc228) {
  const Outcome outcome = Shell(
      absl::StrCat("tar --strip-components=1 -xf ", Absolute("tools/package/weft.tar.gz"), R"sh(
      { echo GLIBC_2.28; readelf -V bin/weft lib/weft/libweft.so | grep -oE '(GLIBC|GLIBCXX|CXXABI|GCC)_[0-9.]+'; } | sort -uV)sh"));
  EXPECT_THAT(outcome.out, testing::MatchesRegex("(GLIBC_2[0-9.]+\n)+GLIBC_2.28\n"));
}

TEST(Packages, CarryTheLicencesOfWhatIsLinkedIn) {
  const Outcome outcome = Shell(absl::StrCat("tar -xOf ", Absolute("tools/package/weft.tar.gz"),
                                             " --wildcards '*/doc/weft/NOTICES'"));
  for (const char* part : {"Apache License", "Eric Biggers", "Yann Collet", "Mapbox"})
    EXPECT_THAT(outcome.out, HasSubstr(part));
}

TEST(Completion, OffersCommandsOptionsAndValues) {
  const auto complete = [](const std::string& words) {
    return Shell(absl::StrCat(
                     "weft completion > c.sh; bash -c '. ./c.sh; COMP_WORDS=(weft ", words,
                     "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _weft; echo ${COMPREPLY[*]}'"))
        .out;
  };
  EXPECT_EQ(complete("ch"), "check\n");
  EXPECT_EQ(complete("check --bas"), "--baseline\n");
  EXPECT_EQ(complete("run --track a"), "adaptive\n");
  EXPECT_EQ(complete("run -- java --tr"), "\n");
}

}  // namespace
}  // namespace weft
