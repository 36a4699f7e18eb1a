#include "tests/jvm/harness/expectations.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "classfile/testing/jdks.h"

namespace weft::jvm {
namespace {

constexpr std::string_view kMarker = "// weft";

// Whether `name` is `wanted`, with or without a package and outer classes.
bool Names(const std::string& name, const std::string& wanted) {
  return wanted == "*" || name == wanted || name.ends_with("." + wanted) ||
         name.ends_with("$" + wanted);
}

bool Matches(const Json& entry, const Where& where) {
  const std::string owner = entry.at("class");
  return (where.in.empty() || Names(owner, where.in) ||
          Names(owner.substr(0, owner.find('$')), where.in)) &&
         (where.method.empty() || entry.at("method") == where.method) &&
         (where.line == 0 || entry.at("line") == where.line) &&
         (where.kind == "*" || entry.at("kind") == where.kind) &&
         (where.type == "*" || Names(entry.at("type"), where.type));
}

Words LinesOf(const std::string& source) {
  return absl::StrSplit(classfile::ReadFile(source), '\n');
}

bool IsComment(std::string_view line) {
  return absl::StripLeadingAsciiWhitespace(line).starts_with("//");
}

bool InRange(std::string_view range, int jdk) {
  const Words ends = absl::StrSplit(range, absl::ByAnyChar(" -"), absl::SkipEmpty());
  return ends.empty() || (std::stoi(ends.front()) <= jdk && jdk <= std::stoi(ends.back()));
}

void ExpectCondition(const Outcome& outcome, const Where& where, const std::string& condition) {
  const size_t sign = condition.find_first_of("=<>~");
  ASSERT_NE(sign, std::string::npos) << "not a condition: " << condition;
  const std::string figure = condition.substr(0, sign);
  if (outcome.report.at("jvms").at(0).at("track") == "count" &&
      (figure.starts_with("live") || figure == "freed")) {
    return;
  }
  const int64_t actual = Sum(outcome, where, figure);
  const int64_t wanted = std::stoll(condition.substr(sign + 1));
  const int64_t slack = condition[sign] == '~' ? 2 * Sum(outcome, where, figure + "_error") : 0;
  const bool holds = condition[sign] == '<'   ? actual < wanted
                     : condition[sign] == '>' ? actual > wanted
                                              : std::abs(actual - wanted) <= slack;
  EXPECT_TRUE(holds) << figure << " is " << actual << ", give or take " << slack;
}

std::string Describe(const std::vector<Json>& rows) {
  std::string text;
  for (const Json& row : rows) {
    absl::StrAppend(&text, "\n  ", row.at("kind").dump(), " ", row.at("type").dump(),
                    " allocated=", row.at("allocated").dump(), " live=", row.at("live").dump());
  }
  return text;
}

void ExpectClause(const Outcome& outcome, Where where, std::string_view clause) {
  const std::vector<Json> rows = Select(outcome.report.at("sites"), where);
  SCOPED_TRACE(absl::StrCat(where.in, ":", where.line, " expects", clause, Describe(rows)));
  const Words words = absl::StrSplit(clause, ' ', absl::SkipEmpty());
  if (words == Words{"none"}) {
    EXPECT_TRUE(rows.empty());
    return;
  }
  ASSERT_GE(words.size(), 3) << "a clause needs a kind, a type and a condition";
  where.kind = words[0];
  where.type = words[1];
  for (size_t i = 2; i < words.size(); ++i) ExpectCondition(outcome, where, words[i]);
}

}  // namespace

std::vector<Json> Select(const Json& list, const Where& where) {
  std::vector<Json> found;
  for (const Json& entry : list) {
    if (Matches(entry, where)) found.push_back(entry);
  }
  return found;
}

int64_t Sum(const Outcome& outcome, const Where& where, const std::string& figure) {
  int64_t sum = 0;
  for (const Json& row : outcome.report.at("sites")) {
    if (Matches(row, where)) sum += row.at(figure).get<int64_t>();
  }
  return sum;
}

std::string SourceOf(const Launch& launch) {
  return std::filesystem::path(launch.classpath.front())
      .replace_filename(absl::StrReplaceAll(launch.main, {{".", "/"}}) + ".java");
}

int LineOf(const std::string& source, std::string_view text) {
  const Words lines = LinesOf(source);
  std::vector<int> found;
  for (int i = 0; i < std::ssize(lines); ++i) {
    if (absl::StrContains(lines[i], text)) found.push_back(i + 1);
  }
  EXPECT_EQ(found.size(), 1) << "lines of " << source << " with " << text;
  return found.empty() ? -1 : found.front();
}

void ExpectComments(const Outcome& outcome, const std::string& source) {
  ASSERT_FALSE(outcome.report.is_null());
  const Words lines = LinesOf(source);
  int checked = 0;
  for (int i = 0; i < std::ssize(lines); ++i) {
    const size_t marker = lines[i].find(kMarker);
    if (marker == std::string::npos) continue;
    const Words parts =
        absl::StrSplit(lines[i].substr(marker + kMarker.size()), absl::MaxSplits(':', 1));
    if (!InRange(parts.front(), outcome.jdk)) continue;
    int code = i;
    while (IsComment(lines.at(code))) ++code;
    for (const std::string_view clause : absl::StrSplit(parts.at(1), ';')) {
      ExpectClause(outcome, {.in = std::filesystem::path(source).stem(), .line = code + 1}, clause);
      ++checked;
    }
  }
  EXPECT_GT(checked, 0) << source << " has no expectation";
}

void ExpectCommentsOnEach(const Launch& launch) {
  RunOnEach(launch, [&](const Outcome& outcome) { ExpectComments(outcome, SourceOf(launch)); });
}

}  // namespace weft::jvm
