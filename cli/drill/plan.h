#ifndef WEFT_CLI_DRILL_PLAN_H_
#define WEFT_CLI_DRILL_PLAN_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "capture/capture.h"
#include "specs/config/config.h"

// Where a drill leaks. Only allocation counts decide: never what is live, nor a detector's opinion.
namespace weft::drill {

// What a detector must name. Line 0 stands for a site without debug information.
struct Place {
  std::string class_name;
  int line = 0;

  std::string Text() const;  // `a.B:48`.
  auto operator<=>(const Place&) const = default;
};

// The objects of one type that one line makes by itself.
struct Site {
  Place place;
  std::string type;
  int64_t allocated = 0;
  int64_t allocated_bytes = 0;
};

struct Rules {
  uint64_t seed = 0;
  int leaks = 6;  // In all; the resources take turns, and so do the heap's percentages.
  std::vector<Resource> resources = {Resource::kHeap};
  std::vector<double> percents = {1, 10, 100};
  LeakShape shape = LeakShape::kSteady;
  LeakHolder holder = LeakHolder::kList;
  int64_t min_objects = 1000;  // A leak is expected to keep at least this many,
  int max_mebibytes = 32;      // and at most this much.

  bool Has(Resource resource) const { return std::ranges::count(resources, resource) > 0; }
};

struct PlannedLeak {
  Site site;
  double percent = 0;
  Resource resource = Resource::kHeap;
};

// The sites that, in each of `runs`, made at least a twentieth of their objects in each quarter of
// the collections of a JVM that had at least four. Their figures are the first run's.
std::vector<Site> SteadySites(const std::vector<std::vector<Capture>>& runs);

// At most `rules.leaks` leaks: a turn is skipped if no site that is left fits it. A line serves
// once for each percentage of the heap and once for each other resource, and a second time only
// when no fresh line fits. Off the heap the percentage follows from the site, so that the leak has
// about the same size wherever it is, and grows until the run ends.
std::vector<PlannedLeak> ChooseLeaks(std::vector<Site> sites, const Rules& rules);

// The spec that injects `leak`.
std::string SpecOf(const PlannedLeak& leak, const Rules& rules);

}  // namespace weft::drill

#endif  // WEFT_CLI_DRILL_PLAN_H_
