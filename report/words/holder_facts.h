#ifndef WEFT_REPORT_WORDS_HOLDER_FACTS_H_
#define WEFT_REPORT_WORDS_HOLDER_FACTS_H_

#include <optional>
#include <string>
#include <vector>

#include "report/report.h"

// What the analyser knows of a holder, or of the field that holds a leak.
namespace weft {

// True if no analysed code can remove from it, false if some line may; empty if that is not known.
std::optional<bool> NothingRemoves(const Leak& leak);

// The lines that fill it, from metadata or else from the capture.
std::vector<AddingLine> AddedAt(const Holder& holder);

// Sentences on the lines that add to it, and on those that remove from it or may.
std::vector<std::string> HolderFacts(const Leak& leak);
// The same, or none if nothing is known of it.
std::vector<std::string> HolderFacts(const Holder& holder);
// Only those on the lines that add, which need no metadata.
std::vector<std::string> AddingFacts(const Holder& holder);

}  // namespace weft

#endif  // WEFT_REPORT_WORDS_HOLDER_FACTS_H_
