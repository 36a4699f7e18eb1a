#ifndef WEFT_AGENT_ASSERTIONS_QUIET_H_
#define WEFT_AGENT_ASSERTIONS_QUIET_H_

#include <chrono>

namespace weft::agent {

// Waits until no other thread of the program's wants a core, so that work which a test has handed
// over is done. Threads that wait for input or for a time do not count.
void AwaitQuiet(std::chrono::milliseconds patience);

}  // namespace weft::agent

#endif  // WEFT_AGENT_ASSERTIONS_QUIET_H_
