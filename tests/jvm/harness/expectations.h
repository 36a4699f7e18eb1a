#ifndef WEFT_TESTS_JVM_HARNESS_EXPECTATIONS_H_
#define WEFT_TESTS_JVM_HARNESS_EXPECTATIONS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tests/jvm/harness/launch.h"

// Checks a report against comments in the program's source:
//
//   kept[i] = new Item(); // weft: new Item allocated=1000 live=100; indirect byte[] live>0
//
// A comment on a line of its own speaks of the next line of code. Each clause is `none`, for a line
// without rows, or a kind, a type and conditions on the sum of that line's matching rows. A type
// may lack its package and outer classes, and `*` is any kind or type. A condition compares with
// `=`, `<` or `>`, or with `~` for "within twice the reported error bound". Conditions on liveness
// are passed over under `count`. `// weft 11-17:` holds only on those JDKs.
namespace weft::jvm {

// Which entries of a list in the report. What is left out matches all.
struct Where {
  std::string in;  // A class and those nested in it.
  std::string method;
  int line = 0;
  std::string kind = "*";
  std::string type = "*";
};

std::vector<Json> Select(const Json& list, const Where& where);
// Of one figure of the report's `sites`.
int64_t Sum(const Outcome& outcome, const Where& where, const std::string& figure);

// The runfile with the source of a class of the launch's first jar, which lies beside it.
std::string SourceOf(const Launch& launch);
// The line that holds `text`; the test fails unless exactly one does.
int LineOf(const std::string& source, std::string_view text);

// The test fails if a comment does not hold, or if there is none.
void ExpectComments(const Outcome& outcome, const std::string& source);
// Runs on each JDK of the launch's range, and checks the comments of the main class.
void ExpectCommentsOnEach(const Launch& launch);

}  // namespace weft::jvm

#endif  // WEFT_TESTS_JVM_HARNESS_EXPECTATIONS_H_
