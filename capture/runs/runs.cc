#include "capture/runs/runs.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace weft {
namespace {

struct TiedJvms {
  int64_t start_ms = INT64_MAX;
  int64_t end_ms = INT64_MIN;
  RunFiles files;

  void Add(JvmFile file) {
    start_ms = std::min({start_ms, file.start_ms, file.run ? file.run->since_ms : INT64_MAX});
    end_ms = std::max(end_ms, file.running ? INT64_MAX : file.end_ms);
    files.push_back(std::move(file));
  }
};

std::vector<TiedJvms> GroupByTies(std::vector<JvmFile> files) {
  std::set<std::string> ids;
  for (const JvmFile& file : files) {
    if (file.run && !file.run->id.empty()) ids.insert(file.run->id);
  }
  std::vector<TiedJvms> groups;
  std::map<std::optional<std::string>, TiedJvms> by_id;
  for (JvmFile& file : files) {
    std::optional<std::string> id;
    if (file.run) id = ids.contains(file.run->under) ? file.run->under : file.run->id;
    (id && id->empty() ? groups.emplace_back() : by_id[id]).Add(std::move(file));
  }
  for (auto& [id, group] : by_id) groups.push_back(std::move(group));
  return groups;
}

}  // namespace

std::vector<RunFiles> GroupIntoRuns(std::vector<JvmFile> files) {
  const auto is_unknown = [](const JvmFile& file) { return file.kind == JvmFile::Kind::kUnknown; };
  RunFiles unknown;
  std::ranges::copy_if(files, std::back_inserter(unknown), is_unknown);
  std::erase_if(files, is_unknown);
  std::vector<TiedJvms> groups = GroupByTies(std::move(files));
  std::ranges::stable_sort(groups, {}, &TiedJvms::start_ms);
  std::vector<RunFiles> runs;
  int64_t end_ms = 0;
  for (TiedJvms& group : groups) {
    if (runs.empty() || group.start_ms > end_ms) runs.emplace_back();
    end_ms = std::max(end_ms, group.end_ms);
    std::ranges::move(group.files, std::back_inserter(runs.back()));
  }
  if (runs.empty() && !unknown.empty()) runs.emplace_back();
  for (JvmFile& file : unknown) runs.back().push_back(std::move(file));
  return runs;
}

}  // namespace weft
