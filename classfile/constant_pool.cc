#include "classfile/constant_pool.h"

#include <array>
#include <bit>
#include <utility>

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"

namespace weft::classfile {
namespace {

constexpr size_t kMaxEntries = 0xFFFF;

// The bytes after the tag, for a text only its length field; 0 for an unknown tag.
constexpr uint8_t FixedSize(Tag tag) {
  switch (tag) {
    case Tag::kUtf8:
    case Tag::kClass:
    case Tag::kString:
    case Tag::kMethodType:
    case Tag::kModule:
    case Tag::kPackage:
      return 2;
    case Tag::kMethodHandle:
      return 3;
    case Tag::kInteger:
    case Tag::kFloat:
    case Tag::kField:
    case Tag::kMethod:
    case Tag::kInterfaceMethod:
    case Tag::kNameAndType:
    case Tag::kDynamic:
    case Tag::kInvokeDynamic:
      return 4;
    case Tag::kLong:
    case Tag::kDouble:
      return 8;
    default:
      return 0;
  }
}

constexpr std::array<uint8_t, 256> kFixedSizes = [] {
  std::array<uint8_t, 256> sizes = {};
  for (size_t tag = 0; tag < sizes.size(); ++tag) sizes[tag] = FixedSize(static_cast<Tag>(tag));
  return sizes;
}();

std::string EntryOf(Tag tag) { return {static_cast<char>(tag)}; }

std::string Utf8Entry(std::string_view text) {
  std::string entry = EntryOf(Tag::kUtf8);
  AppendU2(entry, text.size());
  return entry.append(text);
}

}  // namespace

absl::StatusOr<ConstantPool> ConstantPool::Parse(ByteReader& in) {
  ConstantPool pool;
  const size_t count = in.U2();
  if (count == 0) return absl::InvalidArgumentError("the constant pool is missing");
  pool.entries_.resize(count, kNoEntry);
  const char* const first = in.cursor();
  for (size_t index = 1; index < count; ++index) {
    pool.entries_[index] = in.cursor();
    const Tag tag{in.U1()};
    const size_t size = kFixedSizes[static_cast<size_t>(tag)];
    in.Take(tag == Tag::kUtf8 ? in.U2() : size);
    if (!in.ok()) {
      return absl::InvalidArgumentError(absl::StrCat("the file ends inside constant #", index));
    }
    if (size == 0) {
      return absl::InvalidArgumentError(absl::StrCat("constant #", index, ", at byte ",
                                                     in.position() - 1, ", has the unknown tag ",
                                                     static_cast<int>(tag)));
    }
    if (size == 8 && ++index == count) {
      return absl::InvalidArgumentError("the last constant needs two slots and has one");
    }
  }
  pool.verbatim_ = {first, in.cursor()};
  pool.verbatim_count_ = count;
  pool.call_slots_ = std::vector<std::atomic<CallSlots>>(count);
  return pool;
}

void ConstantPool::Write(std::string& out) const {
  AppendU2(out, size());
  out.append(verbatim_);
  for (size_t index = verbatim_count_; index < size(); ++index) {
    const Tag tag = TagAt(index);
    if (tag != Tag::kNone) out.append(entries_[index], 1 + FixedSize(tag) + Utf8(index).size());
  }
}

CallSlots ConstantPool::LearnSlotsOfCall(uint32_t index) const {
  const CallShape shape = ShapeOf(Descriptor(index));
  const CallSlots slots{static_cast<uint32_t>(shape.parameter_slots),
                        static_cast<uint32_t>(SlotsOf(shape.result)), IsReference(shape.result),
                        true};
  if (index < call_slots_.size()) call_slots_[index].store(slots, std::memory_order_relaxed);
  return slots;
}

MemberRef ConstantPool::Member(uint32_t index) const {
  const uint16_t name_and_type = NameAndTypeOf(index);
  if (name_and_type == 0) return {};
  const bool has_owner = TagAt(index) <= Tag::kInterfaceMethod;
  return {has_owner ? ClassName(LoadU2(entries_[index] + 1)) : std::string_view(),
          Utf8(LoadU2(entries_[name_and_type] + 1)), Utf8(LoadU2(entries_[name_and_type] + 3))};
}

MethodHandleRef ConstantPool::MethodHandle(uint32_t index) const {
  if (TagAt(index) != Tag::kMethodHandle) return {};
  return {LoadU1(entries_[index] + 1), Member(LoadU2(entries_[index] + 2))};
}

uint16_t ConstantPool::BootstrapOf(uint32_t index) const {
  return TagAt(index) == Tag::kInvokeDynamic ? LoadU2(entries_[index] + 1) : UINT16_MAX;
}

uint16_t ConstantPool::Add(std::string entry) {
  auto& [bytes, index] = *added_.try_emplace(std::move(entry)).first;
  if (index != 0) return index;
  if (size() == kMaxEntries) {
    overflowed_ = true;
    return 0;
  }
  index = size();
  entries_.push_back(bytes.data());
  return index;
}

uint16_t ConstantPool::AddPair(Tag tag, uint16_t first, uint16_t second) {
  std::string entry = EntryOf(tag);
  AppendU2(entry, first);
  AppendU2(entry, second);
  return Add(std::move(entry));
}

uint16_t ConstantPool::AddUtf8(std::string_view text) {
  if (text.size() <= UINT16_MAX) return Add(Utf8Entry(text));
  overflowed_ = true;
  return 0;
}

uint16_t ConstantPool::AddInteger(int32_t value) {
  return AddPair(Tag::kInteger, static_cast<uint32_t>(value) >> 16, value & 0xFFFF);
}

uint16_t ConstantPool::AddDouble(double value) {
  std::string entry = EntryOf(Tag::kDouble);
  AppendU4(entry, std::bit_cast<uint64_t>(value) >> 32);
  AppendU4(entry, std::bit_cast<uint64_t>(value));
  const size_t before = size();
  const uint16_t index = Add(std::move(entry));
  if (size() == before) return index;
  overflowed_ |= size() == kMaxEntries;
  if (!overflowed_) entries_.push_back(kNoEntry);
  return index;
}

uint16_t ConstantPool::AddNamed(Tag tag, std::string_view text) {
  std::string entry = EntryOf(tag);
  AppendU2(entry, AddUtf8(text));
  return Add(std::move(entry));
}

uint16_t ConstantPool::AddString(std::string_view text) { return AddNamed(Tag::kString, text); }

uint16_t ConstantPool::AddClass(std::string_view name) { return AddNamed(Tag::kClass, name); }

uint16_t ConstantPool::AddNameAndType(std::string_view name, std::string_view descriptor) {
  const uint16_t name_index = AddUtf8(name);
  return AddPair(Tag::kNameAndType, name_index, AddUtf8(descriptor));
}

uint16_t ConstantPool::AddField(const MemberRef& field) {
  const uint16_t owner = AddClass(field.owner);
  return AddPair(Tag::kField, owner, AddNameAndType(field.name, field.descriptor));
}

uint16_t ConstantPool::AddMethod(const MemberRef& method) {
  const uint16_t owner = AddClass(method.owner);
  return AddPair(Tag::kMethod, owner, AddNameAndType(method.name, method.descriptor));
}

uint16_t ConstantPool::AddStaticMethodHandle(const MemberRef& method) {
  std::string entry = EntryOf(Tag::kMethodHandle);
  AppendU1(entry, kRefInvokeStatic);
  AppendU2(entry, AddMethod(method));
  return Add(std::move(entry));
}

uint16_t ConstantPool::AddInvokeDynamic(uint16_t bootstrap, std::string_view name,
                                        std::string_view descriptor) {
  return AddPair(Tag::kInvokeDynamic, bootstrap, AddNameAndType(name, descriptor));
}

void ConstantPool::ReplaceUtf8(uint16_t index, std::string_view text) {
  entries_[index] = added_.try_emplace(Utf8Entry(text)).first->first.data();
  verbatim_ = {};
  verbatim_count_ = 0;
  call_slots_.clear();
}

}  // namespace weft::classfile
