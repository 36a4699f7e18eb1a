#include "agent/rows/injection_choice.h"

#include <xxhash.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "agent/ledger/random.h"

namespace weft::agent {

std::vector<size_t> InjectionsFor(const std::vector<Injection>& injections, const Row& row) {
  std::vector<size_t> covering;
  const auto matches = [&](const SitePattern& pattern) {
    return pattern.Matches(row.class_name, row.method, row.line);
  };
  for (size_t i = 0; i < injections.size(); ++i) {
    const Injection& injection = injections[i];
    // An indirect object may be made in the middle of a change to the thread's own locals.
    if (injection.holder == LeakHolder::kThreadLocal && row.kind == SiteKind::kIndirect) continue;
    // It may also be offered once its line has ended, too late to acquire anything there.
    if (injection.resource != Resource::kHeap && row.kind == SiteKind::kIndirect) continue;
    if (!covering.empty() && injection.resource != injections[covering.front()].resource) continue;
    if (injection.MatchesType(row.type) &&
        (injection.sites.empty() || std::ranges::any_of(injection.sites, matches))) {
      covering.push_back(i);
    }
  }
  return covering;
}

uint64_t InjectionKey(const Row& row) {
  const std::string text = absl::StrCat(row.class_name, ";", row.method, row.descriptor, ";",
                                        row.bci.value_or(-1), ";", row.line.value_or(-1), row.type);
  return XXH3_64bits(text.data(), text.size());
}

bool IsChosen(const Injection& injection, uint64_t key, uint64_t ordinal) {
  return FractionOf(Mix(Mix(Mix(injection.seed) ^ key) + ordinal)) * 100 < injection.percent;
}

}  // namespace weft::agent
