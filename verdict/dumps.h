#ifndef WEFT_VERDICT_DUMPS_H_
#define WEFT_VERDICT_DUMPS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "capture/capture.h"
#include "verdict/judgement/judgement.h"

// For a capture that is made of heap dumps, each one snapshot.
namespace weft::verdict {

Judgement JudgeDumps(const Capture& capture);

// For each structure, the nodes that stand for its holder: its own, and those on the way from the
// holder's field, unless another structure lies under that field too. So a cache retains its
// entries, though the table inside it shares them with its queues.
std::vector<std::vector<int64_t>> NodesOfHolders(
    const Census& census,
    const std::vector<std::pair<std::string, std::vector<int64_t>>>& structures);

// A structure that is larger in the last dump than in the first.
struct Grown {
  std::string holder;
  std::vector<std::string> path;
  int64_t bytes_before = 0;  // Of all that is first reached through it.
  int64_t bytes_after = 0;
  std::optional<int64_t> entries_before;
  std::optional<int64_t> entries_after;
};

// Those that explain the growth, the most first. The dumps may be of different processes.
std::vector<Grown> GrownStructures(const Capture& capture);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_DUMPS_H_
