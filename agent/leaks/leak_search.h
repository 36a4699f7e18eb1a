#ifndef WEFT_AGENT_LEAKS_LEAK_SEARCH_H_
#define WEFT_AGENT_LEAKS_LEAK_SEARCH_H_

#include <jni.h>

#include <cstdint>
#include <functional>

#include "agent/ledger/ledger.h"
#include "capture/capture.h"

namespace weft::agent {

struct HeapState {
  int64_t used_bytes = 0;
  bool exhausted = false;  // An allocation has just failed, and the heap is still nearly full.
};

// Fills `capture.leak_search`, just after a full collection and once the capture has its rows:
// finds the rows that grew, and walks the heap, only if there are any, to see what holds them.
// `stacks_of` takes the number of a row's account.
void SearchForLeaks(JNIEnv* jni, Ledger& ledger,
                    const std::function<std::vector<CallStack>(uint32_t)>& stacks_of,
                    const HeapState& heap, Capture& capture);

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEAKS_LEAK_SEARCH_H_
