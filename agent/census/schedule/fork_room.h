#ifndef WEFT_AGENT_CENSUS_SCHEDULE_FORK_ROOM_H_
#define WEFT_AGENT_CENSUS_SCHEDULE_FORK_ROOM_H_

#include <cstdint>
#include <optional>
#include <string>

namespace weft::agent {

// The process's own resident bytes, if it can safely be forked: its heap, at `heap_start`, is
// private, and both the machine and each of its control groups have room for a second copy of all
// those bytes. Only the pages that change while the child lives are copied, but that could be all.
// `root` is put before each path that is read.
std::optional<int64_t> BytesToFork(uint64_t heap_start, const std::string& root = "");

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_SCHEDULE_FORK_ROOM_H_
