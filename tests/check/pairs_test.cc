// `weft check` reports each marked line of the programs in pairs/, and no other. A fault
// that it is known not to see is marked `missed:`.

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "classfile/testing/jdks.h"
#include "gtest/gtest.h"
#include "tests/guards/marks.h"
#include "tests/jvm/harness/launch.h"

namespace weft::jvm {
namespace {

constexpr char kPairsJar[] = "tests/check/programs.jar";
constexpr char kPairsFolder[] = "tests/check/pairs";
constexpr char kNetty[] =
    "/usr/share/java/netty-buffer.jar:/usr/share/java/netty-common.jar:"
    "/usr/share/java/netty-transport.jar";

// Fails once for each of `these` that is not among `those`, and shows its line of `source`.
void ExpectAmong(const Breaches& these, const Breaches& those, const std::string& source,
                 std::string_view complaint) {
  const Words lines = absl::StrSplit(classfile::ReadFile(source), '\n');
  for (const auto& [line, rule] : std::set<Breaches::value_type>(these.begin(), these.end())) {
    if (those.contains({line, rule})) continue;
    const std::string text = line >= 1 && line <= std::ssize(lines) ? lines[line - 1] : "";
    ADD_FAILURE_AT(source.c_str(), line)
        << complaint << " " << rule << ": " << absl::StripAsciiWhitespace(text);
  }
}

void ExpectTheMarkedLines(const Words& options) {
  Words command = {"check", PathOf(kPairsJar), "--format", "json"};
  command.insert(command.end(), options.begin(), options.end());
  const Json report = Json::parse(Weft(command));
  EXPECT_EQ(report.at("skipped"), Json::array());

  std::set<std::filesystem::path> sources;
  for (const auto& file : std::filesystem::directory_iterator(kPairsFolder))
    sources.insert(file.path());
  ASSERT_FALSE(sources.empty());
  size_t judged = 0;
  for (const std::filesystem::path& source : sources) {
    const Breaches marked = MarkedIn(source, "static");
    const Breaches reported = Reported(report, source.stem(), true);
    ExpectAmong(marked, reported, source, "missed");
    ExpectAmong(reported, marked, source, "false alarm of");
    judged += reported.size();
  }
  EXPECT_EQ(judged, report.at("violations").size()) << "a class is not named after its file";
}

TEST(Pairs, AreToldApartWithoutAClassPath) { ExpectTheMarkedLines({}); }

TEST(Pairs, AreToldApartWithNettyOnTheClassPath) { ExpectTheMarkedLines({"--classpath", kNetty}); }

}  // namespace
}  // namespace weft::jvm
