#ifndef WEFT_TESTS_FIELD_CASES_H_
#define WEFT_TESTS_FIELD_CASES_H_

// Leaks as users meet them, and sound programs that look like them. A case's header gives its kind
// and its holder, and a right verdict names a line that ends in `// @leak`.

#include <functional>
#include <string>
#include <vector>

#include "tests/jvm/harness/launch.h"

namespace weft::jvm {

struct FieldCase {
  std::string Header(const std::string& key) const;
  Words ClassPath() const;
  // `place` has a `class` and a `line`.
  void ExpectAMarkedLine(const Json& place) const;
  void ExpectTheVerdict(const Json& report) const;

  std::string name;
  std::string mode;  // `leak` or `fixed`.
  std::string source;
  std::string folder;  // It has the source, and `programs.jar`.
};

// Each mode of each case in the folder.
std::vector<FieldCase> FieldCases(const std::string& folder = "tests/field/programs");

// They sleep for most of their time, so several run at once.
void ForEachFieldCase(const std::function<void(const FieldCase&)>& run,
                      const std::vector<FieldCase>& cases = FieldCases(), size_t at_once = 5);

}  // namespace weft::jvm

#endif  // WEFT_TESTS_FIELD_CASES_H_
