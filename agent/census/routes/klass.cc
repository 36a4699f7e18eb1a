#include "agent/census/routes/klass.h"

namespace weft::agent {
namespace {

constexpr uint32_t kStaticAccess = 8;
constexpr uint64_t kWord = sizeof(uint64_t);

// HotSpot's UNSIGNED5: no byte is 0, and one over 191 is followed by another, worth 64 times more.
uint32_t ReadUnsigned5(uint64_t& at) {
  constexpr uint32_t kLastBytes = 191;
  uint32_t value = 0;
  for (int i = 0; i < 5; ++i) {
    const uint32_t digit = Peek<uint8_t>(at++) - 1;
    value += digit << (6 * i);
    if (digit < kLastBytes) break;
  }
  return value;
}

}  // namespace

std::string_view Klass::Text(uint64_t symbol) const {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return {reinterpret_cast<const char*>(symbol + layout_.symbol_text),
          Peek<uint16_t>(symbol + layout_.symbol_length)};
}

std::string_view Klass::Constant(uint32_t index) const {
  const auto pool = Peek<uint64_t>(address_ + layout_.constants);
  return Text(Peek<uint64_t>(pool + layout_.pool_bytes + index * kWord));
}

heap::Ref Klass::Mirror() const {
  const auto word = Peek<uint64_t>(address_ + layout_.java_mirror);
  return layout_.java_version == 8 ? word : ThroughHandle(word);
}

// Six to a field: access, name, descriptor, initial value, and the offset above two bits of tag.
std::vector<heap::FieldInfo> Klass::FieldsInShorts(uint64_t data) const {
  std::vector<heap::FieldInfo> fields(Peek<uint16_t>(address_ + layout_.field_count));
  for (heap::FieldInfo& field : fields) {
    field = {Constant(Peek<uint16_t>(data + 2)), Constant(Peek<uint16_t>(data + 4)),
             Peek<uint32_t>(data + 8) >> 2, (Peek<uint16_t>(data) & kStaticAccess) != 0};
    data += 12;
  }
  return fields;
}

std::vector<heap::FieldInfo> Klass::FieldsInStream(uint64_t data) const {
  constexpr uint32_t kInjected = 1 << 1;
  // An initial value, a generic signature and a contention group each take one more number.
  constexpr uint32_t kWithNumber = 1 << 0 | 1 << 2 | 1 << 4;
  const uint32_t declared = ReadUnsigned5(data);
  const uint32_t count = declared + ReadUnsigned5(data);
  std::vector<heap::FieldInfo> fields;
  fields.reserve(count);
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t name = ReadUnsigned5(data);
    const uint32_t descriptor = ReadUnsigned5(data);
    const uint32_t offset = ReadUnsigned5(data);
    const uint32_t access = ReadUnsigned5(data);
    const uint32_t flags = ReadUnsigned5(data);
    for (uint32_t rest = flags & kWithNumber; rest != 0; rest &= rest - 1) ReadUnsigned5(data);
    const bool injected = (flags & kInjected) != 0;
    if (injected && layout_.vm_symbols == nullptr) continue;
    const auto text = [&](uint32_t index) {
      return injected ? Text(Load<uint64_t>(layout_.vm_symbols + index * kWord)) : Constant(index);
    };
    fields.push_back({text(name), text(descriptor), offset, (access & kStaticAccess) != 0});
  }
  return fields;
}

std::vector<heap::FieldInfo> Klass::DeclaredFields() const {
  const uint64_t data = Peek<uint64_t>(address_ + layout_.fields) + layout_.array_data;
  return layout_.java_version >= 21 ? FieldsInStream(data) : FieldsInShorts(data);
}

std::vector<uint32_t> Klass::ReferenceOffsets() const {
  const uint64_t tables = Peek<int32_t>(address_ + layout_.vtable_words) +
                          Peek<int32_t>(address_ + layout_.itable_words);
  uint64_t block = address_ + layout_.instance_klass_bytes + tables * kWord;
  const uint32_t width = layout_.references.used ? sizeof(uint32_t) : kWord;
  std::vector<uint32_t> offsets;
  for (auto left = Peek<int32_t>(address_ + layout_.oop_map_blocks); left > 0; --left) {
    const auto first = Peek<uint32_t>(block);
    // A class has at most 65,535 fields. More would mean that this is no such block.
    const auto count = static_cast<uint16_t>(Peek<uint32_t>(block + 4));
    for (uint32_t i = 0; i < count; ++i) offsets.push_back(first + i * width);
    block += kWord;
  }
  return offsets;
}

heap::Ref Klass::ResolvedReferences() const {
  auto owner = Peek<uint64_t>(address_ + layout_.constants);
  if (layout_.java_version > 8) owner = Peek<uint64_t>(owner + layout_.pool_cache);
  return owner == 0 ? 0 : ThroughHandle(Peek<uint64_t>(owner + layout_.resolved_references));
}

}  // namespace weft::agent
