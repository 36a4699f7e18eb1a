#ifndef WEFT_CAPTURE_CAPTURE_H_
#define WEFT_CAPTURE_CAPTURE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/site.h"
#include "capture/guard_results.h"
#include "capture/heap_series.h"
#include "capture/resource_series.h"
#include "capture/stack_profile.h"
#include "capture/version1.h"
#include "specs/config/config.h"
#include "specs/site_kind.h"

namespace weft {

// One row's share of a span of generations. A generation is the number of collections completed.
struct GenerationCounts {
  int64_t generation = 0;  // The first of its `GenerationSpan`.
  int64_t allocated = 0;
  int64_t freed = 0;       // Died in it, whenever born.
  int64_t survivors = 0;   // Born in it and live at the capture.
  int64_t live_bytes = 0;  // Of all the row's objects not yet freed when it ended.
};

// The objects of one type made by one site.
struct Row {
  std::string class_name;  // Binary.
  std::string method;
  std::string descriptor;
  std::optional<int> bci;  // In the unwoven class. Empty for an indirect row, which is a line's.
  std::optional<int> line;
  SiteKind kind = SiteKind::kNew;
  std::string type;  // The objects' own class, as Java writes it; a lambda's is its interface.

  int64_t allocated = 0;
  int64_t allocated_bytes = 0;
  // Under `count` nothing is known of these: they are 0 here and must not be shown as figures.
  int64_t freed = 0;
  int64_t live = 0;
  int64_t live_bytes = 0;
  // The ground truth of leak injection: always exact.
  int64_t injected = 0;
  int64_t injected_bytes = 0;
  std::optional<Resource> injected_as;  // If those are of a resource, acquired at this site.

  // Whether any figure comes from a sample. Each true figure is then within its error, with 99%
  // confidence. Only an indirect row has an `allocated_error`.
  bool estimated = false;
  int64_t allocated_error = 0;
  int64_t allocated_bytes_error = 0;
  int64_t live_error = 0;
  int64_t live_bytes_error = 0;

  // Ascending. A span in which the row neither allocated nor freed is left out.
  std::vector<GenerationCounts> generations;
};

// Generations `first` to `last`. Old ones are merged, so that a long run stays small.
struct GenerationSpan {
  int64_t first = 0;
  int64_t last = 0;
  int64_t end_ms = 0;  // Since the agent started.
};

// What became of one entry of an injection's `sites`, or of an injection that has none.
struct InjectionOutcome {
  std::string origin;                // `Injection::origin`.
  std::string pattern;               // `SitePattern::text`; empty for every site.
  bool matched = false;              // Some site, or some indirect row, matched it and its types.
  bool capped = false;               // The injection reached its `max_bytes`.
  std::vector<std::string> nearest;  // If not matched: real sites like it, as `a.B:48`.
};

// What ties a JVM to the others of its run; capture/runs/runs.h has the rules.
struct RunTies {
  std::string id;        // The `run` option, or else what launched the JVM. Empty if it ran alone.
  std::string under;     // A JVM that launched it through a script, in the form of an `id`.
  int64_t since_ms = 0;  // The earliest start among the JVMs that it found running, and its own.
};

// What the agent could and could not see, for a gate.
struct AgentCoverage {
  int64_t classes_in_scope = 0;  // Loaded, whether or not there was anything to weave.
  bool attached = false;         // Methods that were running by then have no guards.
  bool unguarded_calls = false;  // In what `skipped` lists.
  bool stale_proofs = false;     // Guards were left out, and then the metadata proved out of date.
  bool lost_states = false;      // A guard ran out of memory.
  bool unjudged_drops = false;   // Some rule has `at_end`, and no full collection came just before.
  std::optional<std::vector<std::string>> unapplied_rules;  // They do not fit their classes.
};

// What one JVM's agent knew at one moment.
struct Capture {
  int64_t pid = 0;
  int64_t start_time_ms = 0;  // Since the Unix epoch.
  int64_t uptime_ms = 0;
  std::optional<RunTies> run;  // Earlier releases wrote neither this nor `coverage`.
  std::string main;            // The main class or jar, without the program's arguments.
  std::string jvm;             // `OpenJDK 64-Bit Server VM 17.0.15+6`.
  std::string collector;       // `G1`.
  Track track = Track::kAdaptive;
  Indirect indirect = Indirect::kSampled;  // What ran, which may be less than was asked for.
  std::string reason;                      // Such as `exit`; docs/formats.md lists them.
  // A full collection came just before, so `live` means reachable and not only not yet freed.
  bool collected = false;
  int64_t classes_woven = 0;
  int64_t sites_woven = 0;
  std::optional<AgentCoverage> coverage;
  // The scope, copied from `Config`. A report needs it to tell a site that never ran from one that
  // nobody watched.
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  // With the module path, as absolute paths. Earlier releases wrote neither this nor `profile`.
  std::optional<std::vector<std::string>> class_path;
  std::vector<std::string> source_roots;  // MemDefender's.

  std::vector<GenerationSpan> generations;  // Without gaps from 0; the last is the current one.
  std::vector<Row> rows;                    // Only those that allocated.
  std::optional<StackProfile> profile;
  HeapSeries heap;
  std::optional<ResourceSeries> resources;
  std::optional<LeakSearch> leak_search;  // Only in version 1, in place of `heap`.
  GuardResults guards;
  std::vector<InjectionOutcome> injections;
  std::vector<Skipped> skipped;
  std::vector<std::string> notes;  // Sentences for the user: what this run could not see.
};

// Whether a capture that was taken for this reason is its agent's last word.
inline bool IsFinal(std::string_view reason) {
  return reason == kAtExit || reason == "halt" || reason == "detach";
}

}  // namespace weft

#endif  // WEFT_CAPTURE_CAPTURE_H_
