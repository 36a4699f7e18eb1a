#include "report/formats/pprof_report.h"

#include <libdeflate.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <protozero/pbf_writer.hpp>
#include <span>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "report/callers/callers.h"
#include "report/violations/wording.h"
#include "report/words/phrases.h"
#include "report/words/verdict.h"

namespace weft {
namespace {

// Field numbers of pprof's profile.proto.
constexpr int kSampleType = 1, kSample = 2, kMapping = 3, kLocation = 4, kFunction = 5,
              kStringTable = 6, kTimeNanos = 9, kDurationNanos = 10, kPeriodType = 11,
              kComment = 13, kDefaultSampleType = 14;
constexpr int kId = 1;
constexpr int kType = 1, kUnit = 2;
constexpr int kSampleLocation = 1, kSampleValue = 2, kSampleLabel = 3;
constexpr int kLabelKey = 1, kLabelText = 2;
constexpr int kMappingFile = 5, kHasFunctions = 7;
constexpr int kLocationMapping = 2, kLocationLine = 4;
constexpr int kLineFunction = 1, kLineNumber = 2;
constexpr int kFunctionName = 2, kFunctionFile = 4;

constexpr uint64_t kNanosPerMilli = 1'000'000;

// Each has its own buffer, since a message's strings go into the profile while it is being built.
class Message {
 public:
  Message& Number(int field, uint64_t value) {
    protozero::pbf_writer(bytes_).add_uint64(field, value);
    return *this;
  }
  Message& Bytes(int field, std::string_view value) {
    protozero::pbf_writer(bytes_).add_bytes(field, value.data(), value.size());
    return *this;
  }
  Message& Child(int field, const Message& child) { return Bytes(field, child.bytes_); }
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

using SampleType = std::pair<std::string_view, std::string_view>;  // With its unit.

std::span<const SampleType> MemoryTypes(const Report& report) {
  static constexpr SampleType kTypes[] = {{"alloc_objects", "count"},
                                          {"alloc_space", "bytes"},
                                          {"inuse_objects", "count"},
                                          {"inuse_space", "bytes"}};
  if (HasOnlyGuards(report)) return {};
  if (report.dumps) return std::span(kTypes).last(2);
  return std::span(kTypes).first(report.total.followed ? 4 : 2);
}

class Profile {
 public:
  explicit Profile(const Report& report)
      : memory_types_(MemoryTypes(report)), guarded_(HasGuards(report)) {
    Text("");
    for (const auto& [type, unit] : memory_types_) AddType(type, unit);
    if (guarded_) AddType("violations", "count");
    if (!memory_types_.empty()) AddType("space", "bytes", kPeriodType);
    // Otherwise the last type is shown first.
    if (guarded_ && !memory_types_.empty()) {
      profile_.Number(kDefaultSampleType, Text(memory_types_.back().first));
    }
    // Tells pprof that there is no binary to take names from.
    Message mapping;
    mapping.Number(kId, 1).Number(kHasFunctions, 1);
    if (!report.jvms.empty()) {
      mapping.Number(kMappingFile, Text(report.jvms.back().main));
      AddTimes(report.jvms);
    } else if (report.dumps) {
      mapping.Number(kMappingFile, Text(report.dumps->series.main));
      profile_.Number(kTimeNanos, kNanosPerMilli * report.dumps->files.back().time_ms);
      AddPaths(report.dumps->census());
    }
    profile_.Child(kMapping, mapping);
    if (!HasOnlyGuards(report)) profile_.Number(kComment, Text(OverallVerdict(report)));
    if (guarded_) profile_.Number(kComment, Text(GuardCoverage(report)));
    for (const std::string& remark : Remarks(report)) profile_.Number(kComment, Text(remark));
    const CallerShares shares(report.jvms);
    for (const Entry& entry : report.entries) {
      if (Ran(entry.row))
        files_.try_emplace(entry.row.class_name, SourcePath(entry.row.class_name, &entry));
    }
    for (const Entry& entry : report.entries) {
      if (Ran(entry.row)) AddSamples(entry.row, shares.Split(entry.row));
    }
    for (const Violation& violation : report.findings.violations) {
      if (guarded_ && Happened(violation)) AddSamples(violation, report.findings);
    }
  }

  const std::string& bytes() const { return profile_.bytes(); }

 private:
  uint64_t Text(std::string_view text) {
    const auto [entry, added] = texts_.try_emplace(text, texts_.size());
    if (added) profile_.Bytes(kStringTable, text);
    return entry->second;
  }

  // As in Go's heap profiles, the time is that of the end.
  void AddTimes(const std::vector<Capture>& jvms) {
    int64_t end_ms = 0;
    for (const Capture& jvm : jvms) end_ms = std::max(end_ms, jvm.start_time_ms + jvm.uptime_ms);
    profile_.Number(kTimeNanos, kNanosPerMilli * end_ms);
    profile_.Number(kDurationNanos, kNanosPerMilli * (end_ms - jvms.front().start_time_ms));
  }

  void AddType(std::string_view type, std::string_view unit, int field = kSampleType) {
    profile_.Child(field, Message().Number(kType, Text(type)).Number(kUnit, Text(unit)));
  }

  std::string FileOf(const std::string& class_name) const {
    const auto known = files_.find(class_name);
    return known != files_.end() ? known->second
           : class_name.empty()  ? ""
                                 : SourcePath(class_name, nullptr);
  }

  // A place without a class is named by its method alone.
  uint64_t LocationOf(const SitePlace& place) {
    const uint64_t name =
        Text(place.class_name.empty() ? (place.method.empty() ? "[deeper frames]" : place.method)
                                      : absl::StrCat(place.class_name, ".", place.method));
    const auto [function, new_function] = functions_.try_emplace(name, functions_.size() + 1);
    if (new_function) {
      Message message;
      message.Number(kId, function->second).Number(kFunctionName, name);
      message.Number(kFunctionFile, Text(FileOf(place.class_name)));
      profile_.Child(kFunction, message);
    }
    const int line = place.line.value_or(0);
    const auto [location, added] = locations_.try_emplace({name, line}, locations_.size() + 1);
    if (added) {
      Message message;
      message.Number(kId, location->second).Number(kLocationMapping, 1);
      message.Child(kLocationLine,
                    Message().Number(kLineFunction, function->second).Number(kLineNumber, line));
      profile_.Child(kLocation, message);
    }
    return location->second;
  }

  void AddLabel(std::string_view key, std::string_view text, Message& sample) {
    sample.Child(kSampleLabel,
                 Message().Number(kLabelKey, Text(key)).Number(kLabelText, Text(text)));
  }

  // `place` stands in for frames that are not known.
  Message SampleOf(const RowPart& part, const SitePlace& place, int64_t violations) {
    Message sample;
    const std::vector<SitePlace> stand_in = {place, {.method = "[callers not sampled]"}};
    for (const SitePlace& frame : part.frames.empty() ? stand_in : part.frames)
      sample.Number(kSampleLocation, LocationOf(frame));
    const int64_t values[] = {part.allocated, part.allocated_bytes, part.live, part.live_bytes};
    for (size_t i = 0; i < memory_types_.size(); ++i) sample.Number(kSampleValue, values[i]);
    if (guarded_) sample.Number(kSampleValue, violations);
    return sample;
  }

  void AddSamples(const Row& row, const std::vector<RowPart>& parts) {
    for (const RowPart& part : parts) {
      Message sample = SampleOf(part, {row.class_name, row.method, row.line}, 0);
      AddLabel("type", row.type, sample);
      AddLabel("kind", Name(row.kind), sample);
      AddLabel("estimated", row.estimated || parts.size() > 1 ? "true" : "false", sample);
      profile_.Child(kSample, sample);
    }
  }

  // A dump has no call stacks. In their place is the path from a root, and then the objects' class.
  void AddPaths(const Census& census) {
    std::vector<PathNode> own = census.nodes;
    for (const PathNode& node : std::span(census.nodes).subspan(1)) {
      own[node.parent].objects -= node.objects;
      own[node.parent].bytes -= node.bytes;
    }
    for (int64_t id = 0; id < std::ssize(own); ++id) {
      Message sample;
      const std::string& type = census.types[own[id].type];
      sample.Number(kSampleLocation,
                    LocationOf({.method = type.empty() ? "[small structures]" : type}));
      for (int64_t node = id; node != 0; node = own[node].parent) {
        const std::string& step = census.steps[own[node].step].name;
        if (!step.empty()) sample.Number(kSampleLocation, LocationOf({.method = step}));
      }
      sample.Number(kSampleValue, own[id].objects).Number(kSampleValue, own[id].bytes);
      if (own[id].objects > 0) profile_.Child(kSample, sample);
    }
  }

  // The first's stack may not be that of the others.
  void AddSamples(const Violation& violation, const Findings& findings) {
    SitePlace place = violation.place;
    if (place.class_name.empty())
      place = {.method = PlaceName(place)};
    else
      files_.try_emplace(place.class_name, findings.FileOf(place.class_name));
    const auto add = [&](const std::vector<SitePlace>& frames, int64_t count) {
      if (count <= 0) return;
      Message sample = SampleOf({frames}, place, count);
      AddLabel("rule", violation.rule, sample);
      AddLabel("message", violation.message, sample);
      profile_.Child(kSample, sample);
    };
    const int64_t traced = violation.stack.empty() ? 0 : 1;
    add(violation.stack, traced);
    add({}, violation.count - traced);
  }

  std::span<const SampleType> memory_types_;
  bool guarded_;
  Message profile_;
  absl::flat_hash_map<std::string, uint64_t> texts_;
  absl::flat_hash_map<std::string, std::string> files_;  // By class.
  std::map<uint64_t, uint64_t> functions_;
  std::map<std::pair<uint64_t, int>, uint64_t> locations_;
};

absl::StatusOr<std::string> Gzip(std::string_view bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(6), libdeflate_free_compressor);
  if (compressor == nullptr) return absl::ResourceExhaustedError("no memory to compress with");
  std::string packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
  packed.resize(libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(),
                                         packed.data(), packed.size()));
  return packed;
}

}  // namespace

absl::StatusOr<std::string> PprofReport(const Report& report) {
  return Gzip(Profile(report).bytes());
}

}  // namespace weft
