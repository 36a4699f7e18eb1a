#include "capture/file/memdefender_csv.h"

#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/escaping.h"
#include "specs/java_types.h"

namespace weft {
namespace {

constexpr std::string_view kHeader =
    "Source,Class,#AliveObjects,#AllocatedObjects,#DeAllocatedObjects,Allocated Memory (bytes),"
    "Generational Information\n";

constexpr int kUnknownLine = -1;  // As in `StackTraceElement`.

// The sum of the rows that share a line and a type.
struct LineCounts {
  int64_t live = 0;
  int64_t allocated = 0;
  int64_t freed = 0;
  int64_t live_bytes = 0;
  std::map<int64_t, GenerationCounts> generations;

  void Add(const Row& row) {
    live += row.live;
    allocated += row.allocated;
    freed += row.freed;
    live_bytes += row.live_bytes;
    for (const GenerationCounts& counts : row.generations) {
      GenerationCounts& sum = generations[counts.generation];
      sum.allocated += counts.allocated;
      sum.freed += counts.freed;
      sum.survivors += counts.survivors;
    }
  }
};

// What `Class.getName()` gives: `[B` for `byte[]`, and `[La.B;` for `a.B[]`.
std::string RuntimeName(std::string_view type) {
  std::string dimensions;
  while (absl::ConsumeSuffix(&type, "[]")) dimensions += '[';
  if (dimensions.empty()) return std::string(type);
  if (const std::optional<char> primitive = PrimitiveDescriptor(type)) {
    return dimensions + *primitive;
  }
  return absl::StrCat(dimensions, "L", type, ";");
}

}  // namespace

std::string MemDefenderCsv(const Capture& capture, bool header) {
  std::map<std::tuple<std::string_view, int, std::string_view>, LineCounts> lines;
  for (const Row& row : capture.rows) {
    lines[{row.class_name, row.line.value_or(kUnknownLine), row.type}].Add(row);
  }
  const auto liveness = [&](int64_t figure) {
    return FollowsObjects(capture.track) ? absl::StrCat(figure) : "";
  };
  std::string csv(header ? kHeader : "");
  for (const auto& [key, sum] : lines) {
    const auto& [class_name, line, type] = key;
    absl::StrAppend(&csv, CsvField(absl::StrCat(class_name, ":", line)), ",",
                    CsvField(RuntimeName(type)), ",", liveness(sum.live), ",", sum.allocated, ",",
                    liveness(sum.freed), ",", liveness(sum.live_bytes));
    for (const auto& [generation, counts] : sum.generations) {
      absl::StrAppend(&csv, ",", generation, "=", counts.allocated, ":", liveness(counts.freed),
                      ":", liveness(counts.allocated - counts.survivors));
    }
    csv += '\n';
  }
  return csv;
}

}  // namespace weft
