#ifndef WEFT_REPORT_REPORT_H_
#define WEFT_REPORT_REPORT_H_

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/site.h"
#include "capture/capture.h"
#include "report/findings.h"
#include "report/heap_dumps.h"
#include "verdict/judgement/judgement.h"

namespace weft {

// The objects of one type made by one site, summed over every JVM.
struct Entry {
  Row row;  // Its `generations` are empty.
  // By first and last generation. JVMs merge their old generations differently, so spans may
  // overlap; each object is in one of them. Their `live_bytes` are not summed.
  std::map<std::pair<int64_t, int64_t>, GenerationCounts> generations;
  // If false, some of the objects were only counted: nothing is known of what is freed or live.
  bool followed = true;

  std::optional<Site> site;  // From metadata.
  std::string source_file;   // The class's, from metadata.
  std::optional<SourceSpan> source;
};

// What every renderer is given.
struct Report {
  // By start time. Their rows, guards, injections, skipped classes and notes have moved below.
  std::vector<Capture> jvms;
  // For each of `jvms`, the bytes not yet freed at the end of each span of its generations.
  std::vector<std::vector<int64_t>> timelines;
  // By live bytes, then allocated bytes, each less its error; then by name. Last come the sites of
  // the metadata that allocated nothing.
  std::vector<Entry> entries;
  Entry total;              // The sum of their figures.
  std::vector<Leak> leaks;  // The most serious first.
  std::vector<Excused> excused;
  std::vector<Holder> holders;          // The largest first.
  std::vector<MemoryAccount> accounts;  // Of the JVMs that have one.
  std::vector<ClassCount> classes;  // Summed over the JVMs' latest censuses, the heaviest first.
  std::vector<std::string> not_judged;  // For each of `jvms`, as in its `Judgement`.
  // Whether any JVM could be judged. If false, an empty `leaks` says nothing.
  bool judged = false;
  // Why finding no leak, or no violation, would not show that there is none. Each says what to do.
  std::vector<std::string> leak_blind_spots;
  std::vector<std::string> violation_blind_spots;
  bool has_metadata = false;
  Findings findings;
  int64_t rules_run = 0;     // `findings` may have more, from metadata.
  int64_t guards_woven = 0;  // Sums of `GuardResults`.
  int64_t guards_removed = 0;
  std::vector<InjectionOutcome> injections;
  std::vector<Skipped> skipped;
  std::vector<std::string> notes;
  // A report of heap dumps has no `jvms` and no `entries`, and one `not_judged`.
  std::optional<HeapDumps> dumps;
};

inline bool HasGuards(const Report& report) { return !report.findings.rules.empty(); }

// Such a report has nothing to say about memory.
inline bool HasOnlyGuards(const Report& report) {
  return HasGuards(report) && !report.dumps &&
         std::ranges::all_of(report.jvms,
                             [](const Capture& jvm) { return jvm.track == Track::kOff; });
}

}  // namespace weft

#endif  // WEFT_REPORT_REPORT_H_
