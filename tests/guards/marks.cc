#include "tests/guards/marks.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "classfile/testing/jdks.h"
#include "gtest/gtest.h"

namespace weft::jvm {

Breaches MarkedIn(const std::string& path, std::string_view checker) {
  const std::string source = classfile::ReadFile(path);
  Breaches marked;
  int number = 0;
  for (const std::string_view line : absl::StrSplit(source, '\n')) {
    ++number;
    for (const std::string_view who : {checker, std::string_view("both")}) {
      const std::string mark = absl::StrCat("// ", who, ": ");
      const size_t at = line.find(mark);
      if (at == line.npos) continue;
      const std::string_view rest = line.substr(at + mark.size());
      marked.emplace(number, rest.substr(0, rest.find(" //")));
    }
  }
  EXPECT_FALSE(marked.empty()) << path << " has no mark for " << checker;
  return marked;
}

Breaches Marked(const std::string& program, std::string_view checker) {
  return MarkedIn("tests/guards/programs/" + program + ".java", checker);
}

Breaches Reported(const Json& report, const std::string& program, bool also_static) {
  Breaches reported;
  for (const Json& violation : report.at("violations")) {
    const std::string name = violation.at("class");
    if (name.substr(0, name.find('$')) != program ||
        (violation.at("found") == "static" && !also_static))
      continue;
    reported.emplace(violation.at("line"), violation.at("rule"));
  }
  return reported;
}

std::string SpecPath(const std::string& spec) {
  return spec.starts_with("specs") ? PathOf("tests/guards/programs/" + spec) : spec;
}

Launch CasesOf(const std::string& program, const std::string& options) {
  return {.main = "Cases",
          .arguments = {program},
          .options = options,
          .classpath = {kCases},
          .out = testing::_};
}

}  // namespace weft::jvm
