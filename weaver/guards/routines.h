#ifndef WEFT_WEAVER_GUARDS_ROUTINES_H_
#define WEFT_WEAVER_GUARDS_ROUTINES_H_

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "weaver/guards/routine.h"
#include "weaver/guards/runtime.h"

namespace weft::guards {

// Compiles routines on demand, and keeps them. Many threads may share one.
class Routines {
 public:
  explicit Routines(Runtime runtime) : runtime_(std::move(runtime)) {}

  const Runtime& runtime() const { return runtime_; }

  const Routine& For(GuardedCall call);

  // A routine for a rule's `at_end`, with these methods instead of the usual ones:
  //
  //   int failed(WeftState state)             the first of its `checks` that is false, or -1
  //   long blamed(WeftState state, int check)   the word of that check's flag
  Routine Ending(uint32_t rule) const;

 private:
  const Runtime runtime_;
  std::mutex mutex_;
  std::map<std::string, Routine> by_key_;
};

}  // namespace weft::guards

#endif  // WEFT_WEAVER_GUARDS_ROUTINES_H_
