#include "heap/dominators/image.h"

#include "base/status_macros.h"

namespace weft::heap {

Layout& Image::AddClass(ClassInfo type) {
  type.layout = static_cast<int32_t>(classes_.size());
  type.described = true;
  return layouts_.emplace_back(Layout{&classes_.emplace_back(std::move(type))});
}

absl::Status Image::Begin(uint64_t objects, Scratch& scratch) {
  WEFT_ASSIGN_OR_RETURN(offsets_, scratch.Make<uint16_t>(objects + 2));
  WEFT_ASSIGN_OR_RETURN(blocks_, scratch.Make<uint64_t>((offsets_.size() >> kBlockBits) + 1));
  return absl::OkStatus();
}

void Image::ReserveApart(Ref object, uint64_t words) {
  offsets_[object] = kApart | 1;
  const std::lock_guard lock(mutex_);
  reserved_apart_.emplace_back(object, words);
}

absl::Status Image::MakeRoom(Scratch& scratch) {
  uint64_t used = 0;
  for (size_t first = 0; first < offsets_.size(); first += 1 << kBlockBits) {
    blocks_[first >> kBlockBits] = used;
    uint16_t offset = 0;
    for (uint16_t& entry :
         offsets_.subspan(first, std::min<size_t>(1 << kBlockBits, offsets_.size() - first))) {
      offset += std::exchange(entry, offset | (entry & kApart)) & (kApart - 1);
    }
    used += offset;
  }
  uint64_t all = used;
  for (const auto& [object, words] : reserved_apart_) all += words;
  WEFT_ASSIGN_OR_RETURN(words_, scratch.Make<uint32_t>(all + 1));
  for (const auto& [object, words] : std::exchange(reserved_apart_, {})) {
    words_[StartOf(object)] = apart_.size();
    apart_.push_back(words_.subspan(used, words));
    used += words;
  }
  return absl::OkStatus();
}

void Image::SetMirror(ClassInfo& type, Ref mirror) {
  type.mirror = mirror;
  mirrored_[mirror] = &type;
  if (!type.permanent) layouts_[type.layout].kept_mirror = mirror;
}

void Image::SetNumber(Ref object, uint32_t slot, int64_t value) {
  const std::lock_guard lock(mutex_);
  numbers_[{object, slot}] = value;
}

int64_t Image::Number(Ref object, const FieldInfo& field) const {
  const std::span<const uint32_t> record = Record(object);
  const Layout& layout = layouts_[record.front() >> kLowBits];
  const auto kept = std::ranges::find(layout.numbers, field.slot);
  if (kept != layout.numbers.end() && !field.is_static)
    return static_cast<int32_t>(record.last(layout.tail)[kept - layout.numbers.begin()]);
  const auto found = numbers_.find({object, field.slot});
  return found == numbers_.end() ? 0 : found->second;
}

int64_t Image::VaryingBytes(Ref object, const Layout& layout) const {
  const auto found = varying_bytes_.find(object);
  return found == varying_bytes_.end() ? layout.bytes : found->second;
}

}  // namespace weft::heap
