#include "heap/hprof/values.h"

#include <utf8.h>

#include <algorithm>
#include <mutex>

#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "heap/hprof/records/reading.h"

namespace weft::hprof {
namespace {

constexpr uint64_t kMostCharacters = 4096;

// A `char[]` is big-endian, as all of a dump is. Wide characters in a `byte[]` are as they were in
// memory, which is little-endian wherever Weft runs.
std::string TextIn(const Bytes& bytes, const ObjectRecord& array, bool wide) {
  const bool chars = PrimitiveBytes(array.class_id) == 2;
  const uint64_t step = chars || wide ? 2 : 1;
  const uint64_t end = std::min(array.end, array.first + kMostCharacters * step);
  std::string modified;
  for (uint64_t at = array.first; at + step <= end; at += step) {
    uint32_t unit = step == 1 ? bytes.Raw<uint8_t>(at) : bytes.Raw<uint16_t>(at);
    if (chars) unit = be16toh(unit);
    utf8::unchecked::append(unit, std::back_inserter(modified));
  }
  return classfile::ToUtf8(modified);
}

absl::StatusOr<absl::flat_hash_map<heap::Ref, ObjectRecord>> FindRecords(
    const MappedFile& file, const Outline& outline, std::vector<heap::Ref> wanted) {
  std::ranges::sort(wanted);
  std::vector<Stretch> stretches = outline.stretches;
  std::erase_if(stretches, [&](const Stretch& stretch) {
    const auto next = std::ranges::lower_bound(wanted, outline.ids->Find(stretch.least_id));
    return next == wanted.end() || *next > outline.ids->Find(stretch.greatest_id);
  });
  std::mutex mutex;
  absl::flat_hash_map<heap::Ref, ObjectRecord> records;
  const auto note = [&](const ObjectRecord& record, heap::Ref object) {
    if (!std::ranges::binary_search(wanted, object)) return true;
    const std::lock_guard lock(mutex);
    records[object] = record;
    return true;
  };
  WEFT_RETURN_IF_ERROR(ForEachObject(
      file, outline, stretches, [](double) {}, [&] { return note; }));
  return records;
}

}  // namespace

heap::Ref FollowFields(const heap::Image& image, heap::Ref object,
                       std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const heap::FieldInfo* const field =
        object == 0 ? nullptr : FieldNamed(*image.ClassOf(object), name);
    if (field == nullptr || field->is_static || !classfile::IsReference(field->descriptor))
      return 0;
    object = image.Field(object, field->slot);
  }
  return object;
}

absl::StatusOr<absl::flat_hash_map<heap::Ref, std::string>> ReadTexts(
    const MappedFile& file, const Outline& outline, const heap::Image& image,
    const std::vector<heap::Ref>& strings) {
  const auto array_of = [&](heap::Ref string) {
    return image.ClassOf(string)->name == "[C" ? string : FollowFields(image, string, {"value"});
  };
  std::vector<heap::Ref> wanted = strings;
  for (const heap::Ref string : strings) wanted.push_back(array_of(string));
  WEFT_ASSIGN_OR_RETURN(auto records, FindRecords(file, outline, std::move(wanted)));
  absl::flat_hash_map<heap::Ref, std::string> texts;
  for (const heap::Ref string : strings) {
    const ObjectRecord array = records[array_of(string)];
    const ObjectRecord head = records[string];
    if (array.tag != kPrimitiveArray) continue;
    const heap::FieldInfo* const coder = FieldNamed(*image.ClassOf(string), "coder");
    const bool wide = coder != nullptr && !coder->is_static && coder->descriptor == "B" &&
                      coder->slot <= head.end - head.first &&
                      outline.bytes.Raw<uint8_t>(head.end - coder->slot) != 0;
    texts[string] = TextIn(outline.bytes, array, wide);
  }
  file.Release(0, file.bytes().size());
  return texts;
}

absl::StatusOr<std::optional<uint64_t>> ReadLong(const MappedFile& file, const Outline& outline,
                                                 const heap::Image& image, heap::Ref object,
                                                 std::string_view name) {
  const heap::FieldInfo* const field = FieldNamed(*image.ClassOf(object), name);
  if (field == nullptr || field->is_static || field->descriptor != "J") return std::nullopt;
  WEFT_ASSIGN_OR_RETURN(auto records, FindRecords(file, outline, {object}));
  const ObjectRecord record = records[object];
  if (field->slot > record.end - record.first) return std::nullopt;
  return outline.bytes.U8(record.end - field->slot);
}

absl::Status ReadLimits(const MappedFile& file, const Outline& outline, const ClassTable& classes,
                        const heap::BoundTable& bounds, heap::Image& image) {
  if (bounds.empty()) return absl::OkStatus();
  std::vector<std::vector<const heap::FieldInfo*>> limits(classes.size());
  for (const heap::ClassInfo& type : image.classes()) {
    for (const heap::ClassInfo* owner = &type; owner != nullptr; owner = owner->super) {
      for (const Bound& bound : bounds.Of(owner->name)) {
        const heap::FieldInfo* const field = FieldNamed(type, bound.limit_field);
        if (field != nullptr && !field->is_static &&
            (field->descriptor == "I" || field->descriptor == "J"))
          limits[type.layout].push_back(field);
      }
    }
  }
  const auto read = [&](const ObjectRecord& record, heap::Ref object) {
    for (const heap::FieldInfo* const field : limits[image.Head(object) >> heap::Image::kLowBits]) {
      if (field->slot > record.end - record.first) return false;
      const uint64_t at = record.end - field->slot;
      const int64_t limit = field->descriptor == "I" ? static_cast<int32_t>(outline.bytes.U4(at))
                                                     : static_cast<int64_t>(outline.bytes.U8(at));
      if (limit != 0) image.SetNumber(object, field->slot, limit);
    }
    return true;
  };
  return ForEachObject(
      file, outline, outline.stretches, [](double) {}, [&] { return read; });
}

}  // namespace weft::hprof
