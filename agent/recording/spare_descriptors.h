#ifndef WEFT_AGENT_RECORDING_SPARE_DESCRIPTORS_H_
#define WEFT_AGENT_RECORDING_SPARE_DESCRIPTORS_H_

#include <functional>

namespace weft::agent {

// Runs `work`, which must not call the JVM. If the program has used up its descriptors, that is on
// a thread with a table of its own, so that the leak can still be written down.
void WithSpareDescriptors(const std::function<void()>& work);

}  // namespace weft::agent

#endif  // WEFT_AGENT_RECORDING_SPARE_DESCRIPTORS_H_
