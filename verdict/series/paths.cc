#include "verdict/series/paths.h"

#include <algorithm>

namespace weft::verdict {

std::vector<std::string> PathTo(const Census& census, int64_t node) {
  std::vector<std::string> path;
  for (; node != 0; node = census.nodes[node].parent) {
    path.push_back(StepTo(census, node).name);
    if (IsContent(census, node))
      path.push_back(census.steps[census.nodes[census.nodes[node].parent].via].name);
  }
  std::erase(path, "");
  std::ranges::reverse(path);
  return path;
}

// The application's last field, if a library only wraps what it holds. A field that is far inside a
// server says more than the application's one field for the whole server.
std::string HolderOf(const Census& census, int64_t node, const Ownership& ownership) {
  constexpr int kMostWrappers = 2;
  const PathStep* library_field = nullptr;
  const PathStep* first = &StepTo(census, node);
  bool first_is_field = false;
  int wrappers = 0;
  for (; node != 0; node = census.nodes[node].parent) {
    const PathStep& step = StepTo(census, node);
    const bool is_field = step.kind == StepKind::kField || step.kind == StepKind::kStatic;
    if (is_field || !first_is_field) first = &step;
    first_is_field |= is_field;
    const Rank rank = is_field ? ownership.OfField(step.name) : Rank::kJdk;
    if (rank == Rank::kJdk) continue;
    if (ownership.IsApplication(rank) && wrappers <= kMostWrappers) return step.name;
    if (wrappers++ == 0) library_field = &step;
  }
  return (library_field != nullptr ? library_field : first)->name;
}

}  // namespace weft::verdict
