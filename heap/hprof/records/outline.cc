#include "heap/hprof/records/outline.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_format.h"
#include "base/parallel_for.h"
#include "base/status_macros.h"
#include "heap/hprof/records/segment.h"

namespace weft::hprof {
namespace {

enum Tag : uint8_t {
  kText = 0x01,
  kLoadClass = 0x02,
  kFrame = 0x04,
  kTrace = 0x05,
  kWholeHeap = 0x0C,
  kLastKnown = 0x0E,
  kSegment = 0x1C,
  kHeapEnd = 0x2C,
};

constexpr uint64_t kRecordHead = 9;
// A class file's limit.
constexpr uint64_t kLongestText = 65535;

// False if the record is too short for what it has to hold.
bool ReadRecord(uint8_t tag, Cursor in, Outline& outline) {
  if (tag == kText) {
    const uint64_t id = in.Id();
    if (!in.spent())
      outline.texts[id] =
          outline.bytes.all.substr(in.at(), std::min(in.end() - in.at(), kLongestText));
  } else if (tag == kLoadClass) {
    const uint32_t serial = in.U4();
    const uint64_t id = in.Id();
    in.Skip(4);
    outline.class_serials[serial] = outline.class_names[id] = in.Id();
  } else if (tag == kFrame) {
    FrameRecord& frame = outline.frames[in.Id()];
    frame.method = in.Id();
    in.Skip(uint64_t{2} * outline.bytes.id_bytes);
    frame.class_serial = in.U4();
    frame.line = static_cast<int32_t>(in.U4());
  } else if (tag == kTrace) {
    std::vector<uint64_t>& frames = outline.traces[in.U4()];
    in.Skip(4);
    frames.clear();
    for (uint32_t left = in.U4(); left > 0 && !in.spent(); --left) frames.push_back(in.Id());
  }
  return !in.spent();
}

// Reads all records but those of the heap, and lists these.
absl::StatusOr<std::vector<Segment>> ReadRecords(const MappedFile& file, Outline& outline) {
  const uint64_t size = file.bytes().size();
  std::vector<Segment> segments;
  uint64_t released = 0;
  outline.cut_short = true;
  for (uint64_t at = kHeaderBytes; at + kRecordHead <= size;) {
    const auto tag = outline.bytes.Raw<uint8_t>(at);
    const uint64_t first = at + kRecordHead;
    uint64_t end = first + outline.bytes.U4(first - 4);
    const bool is_heap = tag == kWholeHeap || tag == kSegment;
    if (tag == 0 || (tag > kLastKnown && !is_heap && tag != kHeapEnd))
      return Damaged(at, absl::StrFormat("no record has the tag 0x%02X", tag));
    if (is_heap && end == first && end < size) {
      // Before JDK 15, the length is filled in last.
      const auto next = outline.bytes.Raw<uint8_t>(end);
      if (next != kSegment && next != kHeapEnd) end = UINT64_MAX;
    }
    if (is_heap) segments.push_back({first, std::min(end, size), end > size});
    if (end > size) break;
    if (!ReadRecord(tag, Cursor(outline.bytes, first, end), outline))
      return Damaged(at, "the record is too short for its contents");
    if (tag == kHeapEnd || tag == kWholeHeap) {
      outline.cut_short = false;
      break;
    }
    at = end;
    if (at - released >= kStretchBytes) file.Release(std::exchange(released, at), at);
  }
  file.Release(released, size);
  return segments;
}

// Returns false if the ids need a smaller `shift`.
absl::StatusOr<bool> ReadSegments(const MappedFile& file, const std::vector<Segment>& segments,
                                  const std::function<void(double)>& progress, Outline& outline) {
  std::vector<SegmentContents> parts(segments.size());
  std::atomic<uint64_t> done = 0;
  std::atomic<bool> failed = false;
  ParallelFor(segments.size(), [&](size_t i) {
    if (failed) return;
    parts[i] = ReadSegment(outline.bytes, segments[i], *outline.ids, [&](Stretch read) {
      file.Release(read.first, read.end);
      progress(static_cast<double>(done += read.end - read.first) /
               static_cast<double>(file.bytes().size()));
    });
    if (!parts[i].status.ok() || parts[i].unaligned) failed = true;
  });
  absl::flat_hash_set<uint64_t> class_ids;
  ObjectIds::Hint hint;
  for (SegmentContents& part : parts) {
    // Some JDKs write a class twice.
    for (ClassRecord& type : part.classes) {
      if (!class_ids.insert(type.id).second) continue;
      AddId(type.id, type.offset, *outline.ids, hint, part);
      outline.classes.push_back(std::move(type));
    }
    if (part.unaligned) return false;
    WEFT_RETURN_IF_ERROR(part.status);
    std::ranges::copy(part.roots, std::back_inserter(outline.roots));
    std::ranges::copy(part.stretches, std::back_inserter(outline.stretches));
  }
  std::ranges::reverse(outline.classes);
  return true;
}

}  // namespace

absl::StatusOr<Header> ReadHeader(std::string_view start) {
  if (!start.starts_with(kMagic.substr(0, start.size())) || start.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("not a heap dump: it does not have \"JAVA PROFILE\" at offset 0"));
  }
  if (start.size() < kHeaderBytes)
    return absl::DataLossError(
        absl::StrCat("cut short at offset ", start.size(), ", in its header"));
  const std::string_view version = start.substr(kMagic.size(), 5);
  if (version == "1.0.3") {
    return absl::UnimplementedError(
        "an Android heap dump, by the version at offset 13; convert it with hprof-conv");
  }
  if ((version != "1.0.1" && version != "1.0.2") || start[kMagic.size() + 5] != '\0')
    return Damaged(kMagic.size(), "the version is neither 1.0.1 nor 1.0.2");
  const Bytes bytes{start};
  const Header header{bytes.U4(kHeaderBytes - 12),
                      static_cast<int64_t>(bytes.U8(kHeaderBytes - 8) % (uint64_t{1} << 48))};
  if (header.id_bytes != 4 && header.id_bytes != 8)
    return Damaged(kHeaderBytes - 12, "an id has 4 or 8 bytes, not ", header.id_bytes);
  return header;
}

std::string_view Outline::Text(uint64_t id) const {
  const auto found = texts.find(id);
  return found == texts.end() ? "" : found->second;
}

absl::StatusOr<Outline> ReadOutline(const MappedFile& file, Scratch& scratch,
                                    const std::function<void(double)>& progress) {
  Outline outline;
  WEFT_ASSIGN_OR_RETURN(outline.header, ReadHeader(file.bytes()));
  outline.bytes = {file.bytes(), outline.header.id_bytes};
  WEFT_ASSIGN_OR_RETURN(const std::vector<Segment> segments, ReadRecords(file, outline));
  // Tools that rewrite dumps may number the objects.
  for (const int shift : {3, 0}) {
    outline.classes.clear();
    outline.roots.clear();
    outline.stretches.clear();
    outline.ids = std::make_unique<ObjectIds>(shift, file.bytes().size(), scratch);
    WEFT_ASSIGN_OR_RETURN(const bool aligned, ReadSegments(file, segments, progress, outline));
    if (aligned) break;
  }
  outline.objects = outline.ids->Number();
  if (outline.stretches.empty()) {
    return absl::DataLossError(absl::StrCat(outline.cut_short ? "cut short" : "it ends",
                                            " at offset ", file.bytes().size(),
                                            ", before its first object"));
  }
  if (outline.objects > heap::Image::kMostObjects) {
    return absl::OutOfRangeError(
        absl::StrCat("it has more objects than the limit of ", heap::Image::kMostObjects));
  }
  return outline;
}

}  // namespace weft::hprof
