// Dumps of real programs, beside the JVM's class histogram and VisualVM's heap library.

#include <iostream>
#include <sstream>

#include "classfile/testing/jdks.h"
#include "heap/hprof/dump.h"
#include "tests/dumps/dumping.h"
#include "tests/jvm/harness/histogram.h"

namespace weft::jvm {
namespace {

constexpr char kDumped[] = "tests/dumps/programs/programs.jar";
constexpr char kVisualVm[] =
    "/usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar";

struct Case {
  std::string program;
  int jdk = 0;
  Words flags;
};

void PrintTo(const Case& each, std::ostream* out) {
  *out << each.program << " on JDK " << each.jdk;
}

// A dump has no mirrors of archived classes that were never loaded, writes the arrays that fill
// gaps as `int[]`, and in JDK 8 lacks one marker object. Fillers differ after each collection.
Words Differences(const Json& report, const Case& each, ClassCounts expected) {
  ClassCounts counted = CountsIn(report);
  EXPECT_GT(counted.size(), 400);
  if (each.jdk == 8) counted["java.lang.Object"].Add({1, 16});
  expected["int[]"].Add(expected["jdk.internal.vm.FillerElement[]"]);
  EXPECT_NEAR(counted["int[]"].bytes, expected["int[]"].bytes, expected["int[]"].bytes / 2.0);
  const bool archived = each.jdk >= 17 && std::ranges::count(each.flags, "-Xshare:off") == 0;
  for (const auto& [name, count] : expected) counted[name];
  Words differences;
  for (const auto& [name, count] : counted) {
    if (count == expected[name] || name == "int[]" || name == "jdk.internal.vm.FillerElement[]" ||
        (archived && name == "java.lang.Class"))
      continue;
    differences.push_back(
        (std::ostringstream() << name << ": " << count << ", not " << expected[name]).str());
  }
  return differences;
}

std::string AskVisualVm(const std::string& folder, const Words& arguments) {
  Words command = {HomeOf(HostJdk()) + "/bin/java",
                   "-XX:+UseSerialGC",
                   "-XX:TieredStopAtLevel=1",
                   "-Djava.io.tmpdir=" + folder,
                   "-cp",
                   PathOf(kDumped) + ":" + kVisualVm,
                   "Peer"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  Child peer(command, folder);
  EXPECT_EQ(peer.Wait(), 0) << peer.err();
  return peer.out();
}

void ExpectVisualVmsRetainedSizes(const std::string& folder, const std::string& dump) {
  AskVisualVm(folder, {"level", dump, "histogram", "level.hprof"});
  std::istringstream lines(AskVisualVm(folder, {"retained", "level.hprof"}));
  std::vector<uint64_t> ids;
  std::vector<int64_t> expected;
  for (uint64_t id = 0; lines >> id; lines >> expected.emplace_back()) ids.push_back(id);
  ASSERT_GT(ids.size(), 10'000);
  Scratch scratch(int64_t{1} << 30);
  const auto read = hprof::Dump::Open(
      MappedFile::Open(folder + "/level.hprof", [](double) {}).value(), scratch, {});
  const std::vector<std::optional<int64_t>> retained = read.value()->RetainedByEach(ids).value();
  int different = 0;
  for (size_t i = 0; i < ids.size() && different < 10; ++i) {
    EXPECT_EQ(retained[i], expected[i]) << "object " << ids[i];
    different += retained[i] != expected[i] ? 1 : 0;
  }
  std::cout << ids.size() << " objects compared, the largest of " << expected.front() << " bytes\n";
}

class Judges : public testing::TestWithParam<Case> {};

TEST_P(Judges, Agree) {
  const Case& each = GetParam();
  Words classpath = WithSystemJars(
      kDumped, {"h2", "tomcat9-annotations-api", "tomcat9-api", "tomcat9-catalina",
                "tomcat9-coyote", "tomcat9-jaspic-api", "tomcat9-jni", "tomcat9-juli",
                "tomcat9-servlet-api", "tomcat9-util", "tomcat9-util-scan"});
  if (each.jdk == 8) classpath.push_back(HomeOf(8) + "/lib/tools.jar");
  // Garbage that a collector leaves right after a class's only object would hide that one's size.
  Words flags = each.flags;
  flags.emplace_back("-XX:MarkSweepDeadRatio=0");
  std::string folder;
  std::string dump;
  WhileRunning(
      each.jdk,
      {.main = "RealProgram", .arguments = {each.program}, .flags = flags, .classpath = classpath},
      [&](const Unwatched& jvm) {
        jvm.child.AwaitOutput("READY");
        folder = jvm.child.folder();
        // The two are of different moments, between which cleaners run and the JVM's
        // threads allocate.
        Words differences = {"not compared"};
        for (int pair = 0; pair < 6 && !differences.empty(); ++pair) {
          dump = jvm.Dump(std::to_string(pair) + ".hprof");
          const std::string histogram = jvm.Jcmd({"GC.class_histogram"});
          classfile::WriteFile(folder + "/histogram", histogram);
          differences = Differences(ReportOn({dump}), each, ParseHistogram(histogram));
        }
        EXPECT_THAT(differences, testing::IsEmpty());
      });
  // The library knows one layout of arrays.
  if (each.flags.empty()) ExpectVisualVmsRetainedSizes(folder, dump);
}

std::string NameOf(const testing::TestParamInfo<Case>& info) {
  return info.param.program + std::to_string(info.param.jdk);
}

INSTANTIATE_TEST_SUITE_P(
    Usual, Judges,
    testing::Values(
        Case{"javac", 8}, Case{"tomcat", 17}, Case{"h2", 25},
        Case{"tomcat", 21, {"-Xshare:off", "-XX:-UseCompressedOops", "-XX:+UseParallelGC"}},
        Case{"javac", 25, {"-Xshare:off", "-XX:+UseCompactObjectHeaders"}}),
    NameOf);

// Debian's H2 needs Java 11.
INSTANTIATE_TEST_SUITE_P(Further, Judges,
                         testing::Values(Case{"tomcat", 8}, Case{"h2", 11}, Case{"h2", 17},
                                         Case{"javac", 17}, Case{"tomcat", 25}, Case{"javac", 25}),
                         NameOf);

}  // namespace
}  // namespace weft::jvm
