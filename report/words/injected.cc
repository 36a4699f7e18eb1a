#include "report/words/injected.h"

#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "report/words/figures.h"

namespace weft {

std::string_view InjectedNoun(Resource resource) {
  constexpr std::string_view kNouns[] = {"class loader",  "thread",   "descriptor",
                                         "direct buffer", "Deflater", "object"};
  return kNouns[static_cast<size_t>(resource)];
}

std::string InjectedAmount(Resource resource, int64_t count, int64_t bytes) {
  return absl::StrCat(IsInBytes(resource) ? ByteSize(bytes) + " in " : "",
                      Counted(count, InjectedNoun(resource)));
}

std::string InjectedTotal(const Report& report) {
  std::map<Resource, std::pair<int64_t, int64_t>> sums;
  for (const Entry& entry : report.entries) {
    if (entry.row.injected == 0) continue;
    auto& [count, bytes] = sums[InjectedAs(entry.row)];
    count += entry.row.injected;
    bytes += entry.row.injected_bytes;
  }
  std::vector<std::string> amounts;
  for (const auto& [resource, sum] : sums)
    amounts.push_back(InjectedAmount(resource, sum.first, sum.second));
  return amounts.empty() ? "nothing" : absl::StrJoin(amounts, ", ");
}

}  // namespace weft
