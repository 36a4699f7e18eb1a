#include "verdict/judgement/judgement.h"

#include <cmath>
#include <utility>

namespace weft {

Taken TotalTaken(const Leak& leak) {
  Taken total{leak.resource, leak.taken.empty() ? "" : leak.taken.front().kind};
  for (const Taken& taken : leak.taken) {
    // Loaders and their classes do not add up.
    if (taken.resource != leak.resource ||
        (leak.resource == Resource::kClassLoaders && taken.kind != total.kind))
      continue;
    total.amount += taken.amount;
    total.error = std::llround(std::hypot(total.error, taken.error));
    total.pieces += taken.pieces;
    total.per_minute += taken.per_minute;
  }
  return total;
}

bool IsMoreUrgent(const Leak& leak, const Leak& other) {
  const auto rank = [](const Leak& each) {
    return std::pair(each.exhausted_in_s.value_or(INT64_MAX), -each.bytes_per_minute);
  };
  return rank(leak) < rank(other);
}

}  // namespace weft
