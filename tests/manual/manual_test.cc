// Runs the manual's examples against an installed Weft, on a small project with the names they use.

#include <regex>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

// The program ends at once, unless it stands for a build or waits for its input.
constexpr char kSetUp[] = R"(set -e
cp -rL PROJECT/. .; mkdir prefix lib rules; tar -xf TARBALL -C prefix --strip-components=1
javac -g -d target/classes $(find src -name '*.java'); jar cfe app.jar com.acme.Main -C target/classes .
cp app.jar shop.jar; cp app.jar lib; cp prefix/lib/weft/* .; mkdir -p lib/src; cp leak.toml rules
for tool in mvn gradle; do printf '#!/bin/sh\nexec java -Dbuild=true -jar app.jar\n' > $tool; done
printf '#!/bin/sh\nexec java -jar app.jar\n' > start.sh
for tool in suspects.sh my-tool; do printf '#!/bin/sh\necho com.acme.Cache:9\n' > $tool; done
chmod +x mvn gradle *.sh my-tool
)";

// Its input ends with the block.
constexpr char kLiveJvm[] =
    "mkfifo work; java -jar app.jar wait < work > up & PID=$!; exec 3> work; until [ -s up ]; do "
    "sleep .1; done; rm work up\n";

struct Example {
  std::string page;
  std::string language;
  std::string text;
};

std::vector<std::string> Pages() {
  std::vector<std::string> pages = ListFolder("docs").value();
  pages.insert(pages.end(), {"README.md", "CONTRIBUTING.md"});
  return pages;
}

std::vector<Example> Examples() {
  std::vector<Example> examples;
  for (const std::string& page : Pages()) {
    const std::vector<std::string> parts = absl::StrSplit(ReadTextFile(page, 1).value(), "```");
    for (size_t i = 1; i < parts.size(); i += 2) {
      const size_t end = parts[i].find('\n');
      examples.push_back({page, parts[i].substr(0, end), parts[i].substr(end + 1)});
    }
  }
  return examples;
}

void ExpectToRun(const Example& example, const std::string& script) {
  const Outcome outcome = Shell(absl::StrCat("set -e; PATH=$PWD/prefix/bin:$PWD:$PATH\n", script));
  EXPECT_EQ(outcome.status, 0) << example.page << "\n" << example.text << outcome.err;
}

void SetUpProject() {
  const Outcome outcome =
      Shell(absl::StrReplaceAll(kSetUp, {{"PROJECT", Absolute("tests/manual/project")},
                                         {"TARBALL", Absolute("tools/package/weft.tar.gz")}}));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Manual, ItsSpecsFitTheProject) {
  SetUpProject();
  int specs = 0;
  for (const Example& example : Examples()) {
    if (absl::StrContains(example.text, "class SessionsTest")) {
      WriteTestFile("SessionsTest.java", example.text);
      ExpectToRun(
          example,
          R"(jars=weft-api.jar$(cd /usr/share/java; printf :$PWD/%s junit-jupiter-*[a-z].jar junit-platform-*[a-z].jar opentest4j*[a-z].jar apiguardian-api.jar picocli.jar)
javac -cp $jars -d tests SessionsTest.java
java -cp tests:$jars org.junit.platform.console.ConsoleLauncher -c SessionsTest | grep ' 3 tests successful')");
    } else if (example.language == "java") {
      WriteTestFile("ChannelSpec.java", example.text);
      ExpectToRun(example,
                  "javac -cp app.jar:weft-api.jar -d spec ChannelSpec.java; weft run --spec spec "
                  "-- java -jar app.jar");
    } else if (example.language == "toml" || example.language == "crysl") {
      const std::string file = WriteTestFile("example." + example.language, example.text);
      ExpectToRun(example, absl::StrContains(example.text, "[[suppress]]")
                               ? "weft check app.jar --suppress " + QuoteWord(file)
                               : "weft run --spec " + QuoteWord(file) + " -- java -jar app.jar");
    } else {
      continue;
    }
    ++specs;
  }
  EXPECT_GT(specs, 5);
}

TEST(Manual, ItsCommandsSucceed) {
  SetUpProject();
  ASSERT_EQ(Shell("weft sites app.jar -o sites.json; for out in weft-out before after; do weft run "
                  "--out $out -- java -jar app.jar; done")
                .status,
            0);
  ExpectToRun({}, absl::StrCat(kLiveJvm, R"(
for name in heap before after; do jcmd $PID GC.heap_dump $PWD/$name.hprof; done
for day in monday tuesday; do jcmd $PID GC.heap_dump -gz=1 $PWD/$day.hprof.gz; done
exec 3>&-; wait)"));
  int blocks = 0;
  for (const Example& example : Examples()) {
    // These need the checkout, Debian's H2 or Docker; and a drill has a test of its own, and is
    // slow.
    if (example.language != "sh" ||
        std::regex_search(example.text,
                          std::regex("tools/|bazel |h2\\.jar|docker |weft drill|apt ")))
      continue;
    const std::string script = absl::StrReplaceAll(
        example.text, {{" PID", " $PID"}, {" 4242", " $PID"}, {"PREFIX", "$PWD/prefix"}});
    ExpectToRun(example, absl::StrContains(script, "$PID")
                             ? absl::StrCat(kLiveJvm, script, "exec 3>&-; wait")
                             : script);
    ++blocks;
  }
  EXPECT_GT(blocks, 10);
}

TEST(Manual, ItsLinksLeadToPages) {
  const std::regex link(R"(\]\(([\w/-]+\.md))");

  for (const std::string& page : Pages()) {
    const std::string text = ReadTextFile(page, 1).value();
    for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
      EXPECT_TRUE(
          std::filesystem::exists(std::filesystem::path(page).replace_filename(found->str(1))))
          << page << ": " << found->str(1);
    }
  }
}

}  // namespace
}  // namespace weft
