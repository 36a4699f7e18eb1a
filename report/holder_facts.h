#ifndef WEFT_REPORT_HOLDER_FACTS_H_
#define WEFT_REPORT_HOLDER_FACTS_H_

#include <optional>
#include <string>
#include <vector>

#include "report/report.h"

// What the analyser knows of the field that holds a leak.
namespace weft {

// True if no analysed code can remove from it, false if some line may; empty if that is not known.
std::optional<bool> NothingRemoves(const Leak& leak);

// Sentences on the lines that add to it, and on those that remove from it or may.
std::vector<std::string> HolderFacts(const Leak& leak);

}  // namespace weft

#endif  // WEFT_REPORT_HOLDER_FACTS_H_
