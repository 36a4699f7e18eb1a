#ifndef WEFT_AGENT_CENSUS_ROUTES_FORKED_WALK_H_
#define WEFT_AGENT_CENSUS_ROUTES_FORKED_WALK_H_

#include <sys/types.h>

#include "absl/functional/function_ref.h"
#include "agent/census/routes/route.h"

namespace weft::agent {

// Runs a walk in a child process, which has the heap as it was at the fork, while the program goes
// on. The child holds none of the program's files, is the first that the kernel kills for memory,
// and dies with its parent. A fault in it is only a failed attempt.
class ForkedWalk {
 public:
  // Throws `std::bad_alloc` if there is no room for the reply.
  ForkedWalk();
  ForkedWalk(const ForkedWalk&) = delete;
  ForkedWalk& operator=(const ForkedWalk&) = delete;
  ~ForkedWalk();

  void Start(absl::FunctionRef<Attempt()> walk);
  bool started() const { return child_ > 0; }
  // Its `pause_nanos` is 0.
  Attempt Await();

 private:
  char* const reply_;  // Shared with the child.
  pid_t child_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_ROUTES_FORKED_WALK_H_
