#ifndef WEFT_TESTS_GUARDS_MARKS_H_
#define WEFT_TESTS_GUARDS_MARKS_H_

#include <set>
#include <string>

#include "tests/jvm/harness/launch.h"

// The programs mark each line that breaks a rule, and who can see that:
//
//   it.next(); // both: iterator          or `static:`, or `run:`
namespace weft::jvm {

inline constexpr char kCases[] = "tests/guards/programs/programs.jar";

using Breaches = std::multiset<std::pair<int, std::string>>;  // Lines and rules.

// `checker` is `static` or `run`. The test fails if the source file has no such mark.
Breaches MarkedIn(const std::string& path, std::string_view checker);
// The same for one of the guards' programs, by its name.
Breaches Marked(const std::string& program, std::string_view checker);
// Those of a report that are in `program`. Unless `also_static`, only those seen at run time.
Breaches Reported(const Json& report, const std::string& program, bool also_static);

// A pack's name, or the path of a file among the programs' specs.
std::string SpecPath(const std::string& spec);
// Runs each case of `program`.
Launch CasesOf(const std::string& program, const std::string& options);

}  // namespace weft::jvm

#endif  // WEFT_TESTS_GUARDS_MARKS_H_
