#ifndef WEFT_REPORT_WORDS_RESOURCES_H_
#define WEFT_REPORT_WORDS_RESOURCES_H_

#include <string>
#include <vector>

#include "base/json_writer.h"
#include "report/report.h"

// Leaks off the heap, and the account of resident memory, in words and as data.
namespace weft {

// `150.0 MiB of direct memory`, `600 sockets`.
std::string AmountOf(const Taken& taken);

// What follows the line's name: `leaks direct memory: an estimated 900.0 MiB a minute`.
std::string WhatItLeaks(const Leak& leak);
// How much is not released, and what holds it. It has no full stop.
std::string WhatIsHeld(const Leak& leak);
// `the limit of 1,024 descriptors (ulimit -n)`.
std::string LimitName(const ResourceLimit& limit);
// Sentences on what else it takes.
std::vector<std::string> WhatGoesWithIt(const Leak& leak);

// What the checker or a guard has found on the leak's line.
std::vector<const Violation*> FindingsOn(const Leak& leak, const Report& report);

// A title, and then a line for each part.
std::vector<std::string> AccountLines(const MemoryAccount& account, const Report& report);

void WriteTaken(const Taken& taken, JsonWriter& json);
// The members that only a leak off the heap has.
void WriteResourceLeak(const Leak& leak, JsonWriter& json);
void WriteAccount(const MemoryAccount& account, JsonWriter& json);

}  // namespace weft

#endif  // WEFT_REPORT_WORDS_RESOURCES_H_
