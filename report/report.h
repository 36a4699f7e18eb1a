#ifndef WEFT_REPORT_REPORT_H_
#define WEFT_REPORT_REPORT_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/site.h"
#include "report/capture.h"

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
  // By start time. Their rows, injections, skipped classes and notes have moved below.
  std::vector<Capture> jvms;
  // Most live bytes first, then most allocated bytes, then by name. Last come the sites of the
  // metadata that allocated nothing.
  std::vector<Entry> entries;
  Entry total;  // The sum of their figures.
  std::vector<InjectionOutcome> injections;
  std::vector<Skipped> skipped;
  std::vector<std::string> notes;
};

}  // namespace weft

#endif  // WEFT_REPORT_REPORT_H_
