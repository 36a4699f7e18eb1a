#ifndef WEFT_AGENT_WEAVING_LATE_ESCAPES_H_
#define WEFT_AGENT_WEAVING_LATE_ESCAPES_H_

#include <atomic>
#include <optional>
#include <string_view>

#include "agent/code/backlog.h"
#include "agent/sites/id_table.h"
#include "agent/sites/site_table.h"
#include "specs/config/config.h"

namespace weft::agent {

// Escape analysis of the classes that have no metadata. Only a busy site needs it, so a class waits
// until it has one, or until newer classes need its room.
class LateEscapes {
 public:
  explicit LateEscapes(const Config& config);

  // `bytes` are those that it was planned from.
  void Add(const KnownClass& known, std::string_view bytes) { backlog_.Add(bytes, &known); }
  Escape Of(const SiteRef& site);

  // For the agent's own thread, every so often.
  void MakeRoom();
  void Clear() { backlog_.Clear(); }

 private:
  IdTable<std::atomic<std::optional<Escape>>> by_id_;
  Backlog backlog_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_WEAVING_LATE_ESCAPES_H_
