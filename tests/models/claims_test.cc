// Runs what specs/models says of the JDK's methods on real JDKs.

#include <gmock/gmock.h>

#include <algorithm>
#include <iostream>
#include <regex>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "classfile/testing/jdks.h"
#include "specs/models/jdk_types.h"
#include "specs/models/model_entry.h"
#include "specs/models/models.h"
#include "specs/rules/language/signatures.h"

namespace weft {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::IsEmpty;

constexpr int kNewestJdk = 25;

// commons-io comes with Maven.
constexpr std::string_view kJars =
    "commons-io guava metrics-core netty-buffer netty-common slf4j-api tomcat9-servlet-api "
    "tomcat10-servlet-api";

// What the program may print although it counts against the table.
constexpr std::string_view kTolerated[] = {
    // These have no jar. The second is run on JDK 8, which still has it.
    R"(no class: org\.springframework\..*)",
    R"(no class: javax\.xml\.bind\.DatatypeConverter)",
    // It breaks Map's contract on purpose, and a model cannot leave a subtype out.
    R"(false: .* keys operand 1 in .* of \[java\.util\.IdentityHashMap\])",
};

std::string Dotted(std::string_view type) { return absl::StrReplaceAll(type, {{"/", "."}}); }

std::string CallText(guards::CallPattern call) {
  call.types.clear();
  return guards::DescribeCall(call);
}

// As Entry.java reads it.
std::string LineOf(const ModelEntry& entry) {
  std::vector<std::string> except;
  for (const guards::CallPattern& call : entry.except) except.push_back(CallText(call));
  std::string effects;
  for (size_t effect = 0; effect < kDoesNames.size(); ++effect) {
    const auto does = static_cast<Does>(effect);
    if (!entry.model.Has(does)) continue;
    unsigned operands = entry.model.Operand(does) ? 0 : 1U << Model::kTheCall;
    for (size_t i = 0; i <= Model::kLastOperand; ++i) {
      if (entry.model.Has(does, i)) operands |= 1U << i;
    }
    absl::StrAppend(&effects, kDoesNames[effect], " ", operands, " ");
  }
  return absl::StrCat(entry.origin, "\t", Dotted(absl::StrJoin(entry.call.types, " ")), "\t",
                      CallText(entry.call), "\t", absl::StrJoin(except, "|"), "\t", effects, "\t",
                      entry.store ? entry.store->field : "", "\n");
}

std::string LineOfKind(std::string_view kind, std::string_view type) {
  return absl::StrCat("kind\t", Dotted(type), "\t\t\t", kind, " 1\t\n");
}

// The classes that the table names, and for the kinds that are run, their subtypes.
std::string KindLines() {
  std::set<std::string> lines;
  for (const auto& [file, text] : ShippedModelFiles()) {
    const TomlNode root = ParseToml(text, file).value();
    for (const TomlNode& kind : root.children) {
      if (std::ranges::count(kClassKindNames, kind.key) == 0) continue;
      for (const TomlNode& list : kind.children) {
        const std::vector<std::string> types = ReadClassGlobs(list).value();
        for (const std::string& type : types) lines.insert(LineOfKind(kind.key, type));
      }
    }
  }
  for (const ClassKind kind : {ClassKind::kConcurrent, ClassKind::kUnhashed, ClassKind::kWeak}) {
    const std::string_view name = kClassKindNames[static_cast<size_t>(kind)];
    for (const auto& [type, unused] : JdkTypeTable()) {
      if (IsOfKind(kind, type)) lines.insert(LineOfKind(name, type));
    }
  }
  return absl::StrJoin(lines, "");
}

std::vector<std::string> RunClaims(const std::string& claims, int release, int patience_ms) {
  std::string class_path = "tests/models/claims.jar";
  for (const std::string_view jar : absl::StrSplit(kJars, ' ')) {
    absl::StrAppend(&class_path, ":/usr/share/java/", jar, ".jar");
  }
  const std::string folder = classfile::NewFolder();
  std::vector<std::string> arguments = {
      // Most methods are called a few times only, so it does not pay to compile much.
      "-XX:TieredStopAtLevel=1",
      "-XX:+UseSerialGC",
      "-Dsun.reflect.inflationThreshold=1000000",
      "-Djdk.reflect.useNativeAccessorOnly=true",
      "-Djava.io.tmpdir=" + folder,
      absl::StrCat("-Dpatience.ms=", patience_ms),
      "-cp",
      class_path,
      "Claims",
      classfile::WriteFile(folder + "/claims.txt", claims)};
  if (release != 8)
    arguments.insert(arguments.begin(), "--add-opens=java.base/java.lang=ALL-UNNAMED");
  return absl::StrSplit(classfile::RunTool("java", arguments, release), '\n');
}

class ShippedClaims : public testing::TestWithParam<int> {};

TEST_P(ShippedClaims, HoldOnTheJdk) {
  ASSERT_NE(classfile::JdkHome(GetParam()), "") << "run tools/setup test";
  ASSERT_EQ(ShippedModelsStatus(), absl::OkStatus());
  std::string claims = KindLines();
  for (const ModelEntry* entry : Models().Entries()) claims += LineOf(*entry);

  const bool newest = GetParam() == kNewestJdk;
  const std::regex tolerated(absl::StrJoin(kTolerated, "|"));
  const std::vector<std::string> lines = RunClaims(claims, GetParam(), 20'000);
  for (const std::string& line : lines) {
    if (line.starts_with("false: ") || (newest && line.starts_with("no "))) {
      if (!std::regex_match(line, tolerated)) ADD_FAILURE() << line;
    } else if (line.starts_with("claims: ") || (newest && line.starts_with("not "))) {
      std::cout << line << "\n";
    }
  }
  // Were the samples to break, nothing would be refuted.
  EXPECT_THAT(lines, Contains(ContainsRegex("^claims: of methods ([4-9][0-9]{2}|[0-9]{4}) run")));
}

INSTANTIATE_TEST_SUITE_P(Jdks, ShippedClaims, testing::Values(8, classfile::kHostJdk, kNewestJdk));

struct FalseClaim {
  std::string_view effect, operand, type, call;
};

// No two are about one method, since all that is said of a method is merged.
constexpr FalseClaim kFalseClaims[] = {
    {"reads", "'it'", "java.util.concurrent.atomic.AtomicReference", "set(_ it)"},
    {"reads", "'this'", "java.util.ArrayList", "iterator()"},
    {"reads", "'this'", "java.util.ArrayList", "clear()"},
    {"reads", "'it'", "java.util.Properties", "loadFromXML(_ it)"},
    {"writes", "'it'", "java.util.Arrays", "hashCode(int[] it)"},
    {"stores", "'it'", "java.util.ArrayList", "contains(_ it)"},
    {"adds", "'this'", "java.util.ArrayList", "set"},
    {"removes", "'this'", "java.util.ArrayDeque", "peek()"},
    {"replaces", "'this'", "java.util.ArrayDeque", "push"},
    {"clears", "'this'", "java.util.ArrayDeque", "poll()"},
    {"measures", "'this'", "java.util.concurrent.ArrayBlockingQueue", "remainingCapacity()"},
    {"fetches", "'this'", "java.util.ArrayList", "clone()"},
    {"keys", "'it'", "java.util.ArrayList", "indexOf(_ it)"},
    {"keys", "'it'\nadds = 'this'", "java.util.ArrayList", "add(_ it)"},
    {"bounds", "'it'", "java.util.ArrayList", "new(int it)"},
    {"returns", "'this'", "java.nio.ByteBuffer", "duplicate()"},
    {"defaults", "'it'", "java.util.HashMap", "put(_, _ it)"},
    {"views", "'this'", "java.util.ArrayList", "toArray()"},
    {"mirrors", "'this'", "java.util.HashSet", "clone()"},
    {"mirrors", "'it'\nreads = 'it'", "java.util.Collections", "synchronizedList(_ it)"},
    {"copies", "'this'", "java.util.stream.Stream", "filter(_)"},
    {"copies", "'this'", "java.util.TreeSet", "headSet(_)"},
    {"lists", "'it'", "java.util.Arrays", "asList(_ it)"},
    {"derives", "true", "java.lang.Math", "random()"},
    {"makes", "true", "java.util.Collections", "emptyList()"},
    {"varies", "true", "java.util.concurrent.atomic.AtomicLong", "get()"},
    {"wraps", "'it'", "java.util.jar.Manifest", "new(InputStream it)"},
    {"closes", "'this'", "java.io.BufferedWriter", "flush()"},
    {"locks", "'this'", "java.util.concurrent.locks.Lock", "newCondition()"},
    {"unlocks", "'this'", "java.util.concurrent.locks.Lock", "tryLock()"},
    {"calls", "'it'", "java.util.stream.Stream", "map(_ it)"},
    {"runs", "'this'", "java.lang.Thread", "run()"},
    {"repeats", "'it'", "java.util.concurrent.ThreadPoolExecutor", "execute(_ it)"},
    {"rejects", "true", "java.io.DataInputStream", "new(InputStream)"},
    {"cannot_fail", "true", "java.io.StringReader", "read()"},
};

std::string LineOf(const FalseClaim& claim, std::string_view file) {
  const std::string text = absl::StrCat("[[model]]\ntype = '", claim.type, "'\ncall = '",
                                        claim.call, "'\n", claim.effect, " = ", claim.operand);
  return LineOf(ReadModelEntries(ParseToml(text, file).value().children.front()).value().front());
}

TEST(FalseClaims, AreEachRefuted) {
  std::string claims;
  std::vector<std::string> expected;
  std::set<std::string, std::less<>> covered;
  for (const FalseClaim& claim : kFalseClaims) {
    const std::string file = absl::StrCat("control", expected.size());
    claims += LineOf(claim, file);
    expected.push_back(absl::StrCat("^false: ", file, ":.* ", claim.effect, " "));
    covered.emplace(claim.effect);
  }
  for (const std::string_view kind : {"concurrent", "unhashed", "weak"}) {
    claims += LineOfKind(kind, "java/util/LinkedHashMap");
    expected.push_back(absl::StrCat("^false: kind .* ", kind, " "));
    covered.emplace(kind);
  }
  claims += LineOf({"reads", "'this'", "java.util.Lisp", "size()"}, "class");
  claims += LineOf(
      {"reads", "'this'\nfield = 'java.util.Vector.data'", "java.util.List", "size(_)"}, "call");
  expected.insert(expected.end(), {"^no class: java.util.Lisp",
                                   "^no method: call:", "^no field: java.util.Vector.data",
                                   "^false: unsaid change operand 0 in pop"});

  const std::vector<std::string> lines = RunClaims(claims, classfile::kHostJdk, 100);
  for (const std::string& pattern : expected) EXPECT_THAT(lines, Contains(ContainsRegex(pattern)));

  // Every key either has a false claim here or is listed as not observable.
  std::vector<std::string_view> keys(kDoesNames.begin(), kDoesNames.end());
  keys.insert(keys.end(), kClassKindNames.begin(), kClassKindNames.end());
  for (const std::string& line : lines) {
    if (!line.starts_with("not observable: ")) continue;
    for (const std::string_view key : absl::StrSplit(line, ' ')) covered.emplace(key);
  }
  std::erase_if(keys, [&](std::string_view key) { return covered.contains(key); });
  EXPECT_THAT(keys, IsEmpty());
}

}  // namespace
}  // namespace weft
