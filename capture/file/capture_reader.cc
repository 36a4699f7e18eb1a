#include "capture/file/capture_reader.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "capture/file/capture_file.h"
#include "capture/file/capture_schema.h"

namespace weft {
namespace {

using Json = nlohmann::json;
using capture_schema::Fields;
using capture_schema::Positional;

constexpr size_t kMaxCaptureMebibytes = 512;
constexpr int kMaxDepth = 16;
// What a double holds exactly. It also leaves room to add up a thousand such figures.
constexpr uint64_t kMaxCount = uint64_t{1} << 53;

// An error's message grows leftwards into a path: `.rows[3].live is missing`.
absl::Status Fault(std::string_view cause) { return absl::DataLossError(absl::StrCat(" ", cause)); }

absl::Status Within(std::string_view step, const absl::Status& status) {
  return absl::DataLossError(absl::StrCat(step, status.message()));
}

const auto& NamesOf(Track) { return kTrackNames; }
const auto& NamesOf(Indirect) { return kIndirectNames; }
const auto& NamesOf(SiteKind) { return kSiteKindNames; }
const auto& NamesOf(Membership) { return kMembershipNames; }
const auto& NamesOf(StepKind) { return kStepKindNames; }
const auto& NamesOf(BoundKind) { return kBoundKindNames; }
const auto& NamesOf(Resource) { return kResourceNames; }
const auto& NamesOf(LimitKind) { return kLimitKindNames; }
const auto& NamesOf(FieldUseKind) { return kFieldUseNames; }

template <typename T>
absl::Status Read(const Json& json, T& value);

template <typename T>
absl::Status ReadList(const Json& json, std::vector<T>& list) {
  if (!json.is_array()) return Fault("is not a list");
  list.reserve(json.size());
  for (const Json& element : json) {
    if (const absl::Status status = Read(element, list.emplace_back()); !status.ok()) {
      return Within(absl::StrCat("[", list.size() - 1, "]"), status);
    }
  }
  return absl::OkStatus();
}

template <typename T>
absl::Status ReadRecord(const Json& json, T& record) {
  absl::Status status;
  size_t position = 0;
  Fields(record, [&](const char* name, auto& member) {
    if (!status.ok()) return;
    const Json* found = nullptr;
    if constexpr (Positional<T>) {
      if (json.is_array() && position < json.size()) found = &json[position++];
    } else if (const auto entry = json.find(name); entry != json.end()) {
      found = &*entry;
    }
    if (found == nullptr && capture_schema::Omissible<decltype(member)>) return;
    status = found == nullptr ? Fault("is missing") : Read(*found, member);
    if (!status.ok()) status = Within(absl::StrCat(".", name), status);
  });
  return status;
}

template <typename T>
absl::Status Read(const Json& json, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    if (!json.is_boolean()) return Fault("is not true or false");
    value = json.get<bool>();
  } else if constexpr (std::is_integral_v<T>) {
    const uint64_t limit = std::min<uint64_t>(kMaxCount, std::numeric_limits<T>::max());
    if (!json.is_number_unsigned() || json.get<uint64_t>() > limit) return Fault("is not a count");
    value = json.get<T>();
  } else if constexpr (requires { value.has_value(); }) {
    if (!json.is_null()) return Read(json, value.emplace());
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (!json.is_string()) return Fault("is not a string");
    value = json.get_ref<const std::string&>();
  } else if constexpr (std::is_enum_v<T>) {
    std::string name;
    WEFT_RETURN_IF_ERROR(Read(json, name));
    const std::optional<T> named = EnumNamed<T>(NamesOf(value), name);
    if (!named) return Fault(absl::StrCat("has the unknown value \"", name, "\""));
    value = *named;
  } else if constexpr (requires { value.begin(); }) {
    return ReadList(json, value);
  } else {
    return ReadRecord(json, value);
  }
  return absl::OkStatus();
}

// Each level of nesting costs the parser far more memory than its one byte of input.
bool NestsTooDeep(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size() && depth <= kMaxDepth; ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == '[' || c == '{')) ++depth;
    if (!quoted && (c == ']' || c == '}')) --depth;
  }
  return depth > kMaxDepth;
}

absl::StatusOr<Json> ParseJson(std::string_view text) {
  if (NestsTooDeep(text)) {
    return absl::DataLossError(absl::StrCat("damaged capture: nested over ", kMaxDepth, " deep"));
  }
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    return absl::DataLossError(
        error.byte > text.size() ? "damaged capture: it is cut short"
                                 : absl::StrCat("damaged capture: not JSON at byte ", error.byte));
  } catch (const Json::out_of_range&) {
    return absl::DataLossError("damaged capture: a number is out of range");
  }
}

absl::Status CheckFormat(const Json& json) {
  std::string format;
  if (!json.contains("format") || !Read(json["format"], format).ok() ||
      format != capture_schema::kFormat) {
    return absl::InvalidArgumentError(
        absl::StrCat("not a capture: its \"format\" is not \"", capture_schema::kFormat, "\""));
  }
  int version = 0;
  if (!json.contains("version") || !Read(json["version"], version).ok() || version < 1) {
    return absl::DataLossError("damaged capture: it has no version");
  }
  if (version > capture_schema::kVersion) {
    return absl::FailedPreconditionError(
        absl::StrCat("this capture has version ", version, ", and this Weft reads up to version ",
                     capture_schema::kVersion, "; use a newer Weft"));
  }
  return absl::OkStatus();
}

// Whether each of its numbers that stands for a position is one.
bool HoldsTogether(const Snapshot& snapshot) {
  const Census& census = snapshot.census;
  const int64_t nodes = std::ssize(census.nodes);
  for (int64_t i = 0; i < nodes; ++i) {
    const PathNode& node = census.nodes[i];
    if (node.parent >= std::max<int64_t>(i, 1) || node.type >= std::ssize(census.types) ||
        std::max(node.step, node.via) >= std::ssize(census.steps)) {
      return false;
    }
  }
  const auto placed = [&](const auto& record) { return record.node < nodes; };
  const auto sited = [&](const auto& record) {
    return placed(record) && record.site < std::ssize(snapshot.sites);
  };
  return nodes > 0 && std::ranges::all_of(census.bounds, placed) &&
         std::ranges::all_of(snapshot.feeds, sited) && std::ranges::all_of(snapshot.stacks, sited);
}

bool HasEachPosition(const StackProfile& profile) {
  return std::ranges::all_of(profile.stacks, [&](const SampledStack& stack) {
    const auto listed = [&](int64_t frame) { return frame < std::ssize(profile.frames); };
    return stack.site < std::ssize(profile.sites) && std::ranges::all_of(stack.frames, listed);
  });
}

bool HasOrderAndSources(const ResourceSeries& series) {
  const auto work_of = [](const auto& reading) { return reading.at.work_ms; };
  const auto sourced = [&](const Holding& holding) {
    return std::max(holding.source, holding.made_at.value_or(0)) < std::ssize(series.sources);
  };
  return std::ranges::is_sorted(series.readings, {}, work_of) &&
         std::ranges::is_sorted(series.footprints, {}, work_of) &&
         std::ranges::all_of(series.readings, [&](const ResourceReading& reading) {
           return std::ranges::all_of(reading.holdings, sourced);
         });
}

}  // namespace

absl::StatusOr<Capture> ParseCapture(std::string_view json) {
  WEFT_ASSIGN_OR_RETURN(const Json document, ParseJson(json));
  WEFT_RETURN_IF_ERROR(CheckFormat(document));
  Capture capture;
  if (const absl::Status status = Read(document, capture); !status.ok()) {
    return absl::DataLossError(absl::StrCat("damaged capture: ", status.message().substr(1)));
  }
  const std::vector<Snapshot>& snapshots = capture.heap.snapshots;
  if (const auto broken = std::ranges::find_if_not(snapshots, HoldsTogether);
      broken != snapshots.end()) {
    return absl::DataLossError(
        absl::StrCat("damaged capture: heap.snapshots[", broken - snapshots.begin(),
                     "] refers to a node, step, type or site that it lacks"));
  }
  if (capture.profile && !HasEachPosition(*capture.profile)) {
    return absl::DataLossError("damaged capture: profile refers to a site or frame that it lacks");
  }
  if (capture.resources && !HasOrderAndSources(*capture.resources)) {
    return absl::DataLossError(
        "damaged capture: resources is out of order, or refers to a source that it lacks");
  }
  const auto work_of = [](const Snapshot& snapshot) { return snapshot.at.work_ms; };
  if (!std::ranges::is_sorted(snapshots, {}, work_of) ||
      !std::ranges::is_sorted(capture.heap.levels, {}, &HeapLevel::work_ms)) {
    return absl::DataLossError("damaged capture: its censuses or levels are out of order");
  }
  return capture;
}

absl::StatusOr<Capture> ReadCapture(const std::string& path) {
  WEFT_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxCaptureMebibytes));
  absl::StatusOr<Capture> capture = ParseCapture(text);
  if (!capture.ok()) return At(path, capture.status());
  return capture;
}

absl::StatusOr<std::vector<std::string>> ListCaptures(const std::string& folder) {
  WEFT_ASSIGN_OR_RETURN(std::vector<std::string> paths, ListFolder(folder));
  std::erase_if(paths, [](const std::string& path) { return !HasCaptureName(path); });
  return paths;
}

}  // namespace weft
