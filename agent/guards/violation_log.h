#ifndef WEFT_AGENT_GUARDS_VIOLATION_LOG_H_
#define WEFT_AGENT_GUARDS_VIOLATION_LOG_H_

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "agent/sites/site_table.h"
#include "capture/guard_results.h"
#include "weaver/guards/routine.h"

namespace weft::agent {

// Counts breaches by check and place, and describes the first of each.
class ViolationLog {
 public:
  struct Breach {
    const guards::RoutineCheck& check;
    uint32_t site = 0;
    int64_t blamed = 0;  // A flag's word, as in WeftState.java.
    bool certain = true;
  };
  using Stack = std::vector<SitePlace>;

  explicit ViolationLog(SiteTable& sites) : sites_(sites) {}

  // `stack` reads the current thread's; it is empty for an object that was dropped.
  void Record(const Breach& breach, const std::function<Stack()>& stack);
  std::vector<Violation> Violations();

 private:
  std::optional<ViolationStep> SetterOf(const Breach& breach);

  SiteTable& sites_;
  std::mutex mutex_;
  // A place with several sites, or in several loaders, is one entry.
  std::map<std::tuple<std::string, std::string, SitePlace>, Violation> violations_;
  absl::flat_hash_map<std::pair<const guards::RoutineCheck*, uint32_t>, Violation*> by_site_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_GUARDS_VIOLATION_LOG_H_
