#ifndef WEFT_AGENT_ROWS_INJECTION_CHOICE_H_
#define WEFT_AGENT_ROWS_INJECTION_CHOICE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "capture/capture.h"
#include "specs/config/config.h"

// Which objects a spec leaks. It depends on nothing that changes from run to run.
namespace weft::agent {

// The positions of the injections that cover a row's place and type. A row has one ground truth, so
// all of them have the first one's resource.
std::vector<size_t> InjectionsFor(const std::vector<Injection>& injections, const Row& row);

uint64_t InjectionKey(const Row& row);

// Whether the object numbered `ordinal` of the row with this key is among those leaked.
bool IsChosen(const Injection& injection, uint64_t key, uint64_t ordinal);

}  // namespace weft::agent

#endif  // WEFT_AGENT_ROWS_INJECTION_CHOICE_H_
