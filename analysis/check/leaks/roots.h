#ifndef WEFT_ANALYSIS_CHECK_LEAKS_ROOTS_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_ROOTS_H_

#include <string>
#include <vector>

#include "analysis/check/leaks/leak.h"
#include "analysis/check/survey/survey.h"

namespace weft::check {

// Code that runs again and again, or on a pool's thread.
struct Root {
  enum class Kind : uint8_t {
    kLoop,       // Of a service: it waits for work, or has no end.
    kPacedLoop,  // It pauses, and counts up to a limit that is not known.
    kHandler,    // A method that a server calls for each request.
    kRepeated,   // A function that is given to a scheduler or a server.
    kTask,       // A function that is given to a pool once.
  };

  bool IsLoop() const { return kind == Kind::kLoop || kind == Kind::kPacedLoop; }

  Kind kind = Kind::kLoop;
  // A loop's or a handler's first instruction, or the one that makes the function.
  Place place;
  uint32_t end = 0;  // Past a loop's last.
};

// Those in one method.
void FindRoots(Survey& survey, MethodId method, std::vector<Root>& roots);

// The methods that run when the lambda or the object made at `place` is run.
std::vector<MethodId> BodiesOf(const Survey& survey, Place place);

// What `search` finds from each root. One that is past the survey's budget adds its method to
// `skipped` instead.
std::vector<Leak> SearchFromEach(Survey& survey, std::span<const Root> roots,
                                 std::vector<MethodId>& skipped,
                                 absl::FunctionRef<std::vector<Leak>(const Root&)> search);

// A clause for a finding's path.
std::string Describe(const Root& root);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_ROOTS_H_
