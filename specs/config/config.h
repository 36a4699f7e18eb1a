#ifndef WEFT_SPECS_CONFIG_CONFIG_H_
#define WEFT_SPECS_CONFIG_CONFIG_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/time/time.h"
#include "specs/config/resources.h"
#include "specs/config/site_pattern.h"
#include "specs/models/models.h"
#include "specs/rules/rule.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft {

enum class Track : uint8_t { kOff, kCount, kAdaptive, kExact };
enum class Indirect : uint8_t { kOff, kSampled, kExact };

inline constexpr std::array<std::string_view, 4> kTrackNames = {"off", "count", "adaptive",
                                                                "exact"};
inline constexpr std::array<std::string_view, 3> kIndirectNames = {"off", "sampled", "exact"};

constexpr std::string_view Name(Track track) { return kTrackNames[static_cast<size_t>(track)]; }
constexpr std::string_view Name(Indirect mode) { return kIndirectNames[static_cast<size_t>(mode)]; }

// Whether a run in this mode knows which objects are freed and which are live.
constexpr bool FollowsObjects(Track track) { return track >= Track::kAdaptive; }

// When an injection leaks: all the time, or in the first fifth of each second.
enum class LeakShape : uint8_t { kSteady, kBursts };
// What holds its objects: a static list, a static map, or a list in a thread local.
enum class LeakHolder : uint8_t { kList, kMap, kThreadLocal };

inline constexpr std::array<std::string_view, 2> kLeakShapeNames = {"steady", "bursts"};
inline constexpr std::array<std::string_view, 3> kLeakHolderNames = {"list", "map", "thread-local"};

// One `[[inject]]` table.
struct Injection {
  std::string origin;              // `file:line`, for messages.
  std::vector<SitePattern> sites;  // Empty: every site in scope.
  std::vector<std::string> types;  // Globs over types as Java writes them. Empty: every type.
  double percent = 100;
  uint64_t seed = 0;
  absl::Duration after;
  std::optional<int64_t> max_bytes;
  LeakShape shape = LeakShape::kSteady;
  LeakHolder holder = LeakHolder::kList;
  // Any but the heap is acquired in place of keeping the object.
  Resource resource = Resource::kHeap;
  std::optional<int64_t> each_bytes;  // Of direct memory.
  std::optional<int64_t> max_count;

  bool MatchesType(std::string_view type) const;
};

// One `[[accept]]` table: a holder that is known to grow.
struct AcceptedHolder {
  std::string holder;  // A glob on the holder as reports print it.
  std::string reason;
  std::string origin;  // `file:line`.
};

// What MemDefender's options ask for beyond Weft's own.
struct MemDefenderConfig {
  std::vector<std::string> source_roots;
  std::string app_name;
  std::optional<int> dump_port;
};

// Options and specs, merged, with every default resolved.
struct Config {
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  Track track = Track::kAdaptive;
  Indirect indirect = Indirect::kSampled;
  std::string out = "weft-out";
  std::string sites;                           // The metadata file, or empty.
  absl::Duration interval = absl::Minutes(1);  // Between periodic captures; zero for none.
  bool fail_on_leak = false;                   // For `weft run`; the agent ignores it.
  bool fail_on_violation = false;              // Likewise.
  bool throw_on_violation = false;
  std::vector<Injection> injections;
  std::vector<AcceptedHolder> accepted;
  std::vector<guards::Rule> rules;
  std::vector<SpecClass> spec_classes;   // Those that some of `rules` were read from.
  WrapperTable wrappers;                 // The shipped entries and the specs' own.
  std::vector<ResourceEntry> resources;  // Likewise.
  Models models;                         // Likewise.
  std::optional<MemDefenderConfig> memdefender;
};

}  // namespace weft

#endif  // WEFT_SPECS_CONFIG_CONFIG_H_
