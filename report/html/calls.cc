#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "analysis/places.h"
#include "report/callers/callers.h"
#include "report/html/page_data.h"

namespace weft::html {
namespace {

// `frameKinds` in flames.js names these.
enum class FrameKind : uint8_t { kLibrary, kApplication, kType, kUnknown };

// From the outermost frames in to the types that they allocate.
class CallTree {
 public:
  explicit CallTree(const Application& application) : application_(application) {}

  void Add(const Row& row, const RowPart& part, bool followed) {
    int64_t at = 0;
    const auto charge = [&](int64_t node) {
      at = node;
      nodes_[at].allocated += part.allocated_bytes;
      if (followed) nodes_[at].live += part.live_bytes;
    };
    charge(0);
    if (part.frames.empty()) {
      charge(Child(at, "[callers not sampled]", FrameKind::kUnknown));
      charge(Child(at, {row.class_name, row.method, row.line}, true));
    }
    for (size_t i = part.frames.size(); i-- > 0;) charge(Child(at, part.frames[i], i == 0));
    charge(Child(at, row.type, FrameKind::kType));
  }

  // Without the nodes that are tiny by both measures. Their bytes stay in their callers'.
  void Write(JsonWriter& json) const {
    constexpr int64_t kSmallestShare = 20'000;
    std::vector<int64_t> numbers(nodes_.size());
    absl::flat_hash_map<std::string_view, int64_t> name_numbers;
    std::vector<std::string> names;
    int64_t count = 0;
    json.Key("nodes").Open('[');
    for (size_t id = 0; id < nodes_.size(); ++id) {
      const Node& node = nodes_[id];
      if (id > 0 && node.allocated <= nodes_[0].allocated / kSmallestShare &&
          node.live <= nodes_[0].live / kSmallestShare)
        continue;
      numbers[id] = count++;
      const auto [name, added] = name_numbers.try_emplace(node.name, names.size());
      if (added) names.push_back(node.name);
      WriteTuple(json, numbers[node.parent], name->second, static_cast<int>(node.kind),
                 node.allocated, node.live);
    }
    json.Close(']');
    json.Key("names").Value(names);
  }

 private:
  struct Node {
    int64_t parent = 0;
    std::string name;
    FrameKind kind = FrameKind::kUnknown;
    int64_t allocated = 0;
    int64_t live = 0;
  };

  // The lines of a library's method are one frame, unless they allocate.
  int64_t Child(int64_t parent, const SitePlace& frame, bool allocates) {
    if (frame.class_name.empty()) return Child(parent, "[deeper frames]", FrameKind::kUnknown);
    const bool own = application_.HasClass(frame.class_name);
    return Child(
        parent,
        own || allocates ? FrameName(frame) : absl::StrCat(frame.class_name, ".", frame.method),
        own ? FrameKind::kApplication : FrameKind::kLibrary);
  }

  int64_t Child(int64_t parent, const std::string& name, FrameKind kind) {
    const auto [child, added] = children_.try_emplace({parent, name}, nodes_.size());
    if (added) nodes_.push_back({parent, name, kind});
    return child->second;
  }

  const Application& application_;
  std::vector<Node> nodes_ = {{.name = "All"}};
  absl::flat_hash_map<std::pair<int64_t, std::string>, int64_t> children_;
};

}  // namespace

void WriteCalls(const Report& report, const Application& application, JsonWriter& json) {
  const CallerShares shares(report.jvms);
  CallTree tree(application);
  for (const Entry& entry : report.entries) {
    for (const RowPart& part : shares.Split(entry.row)) tree.Add(entry.row, part, entry.followed);
  }
  json.Key("calls").Open('{');
  tree.Write(json);
  json.Close('}');
}

}  // namespace weft::html
