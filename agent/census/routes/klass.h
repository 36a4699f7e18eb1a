#ifndef WEFT_AGENT_CENSUS_ROUTES_KLASS_H_
#define WEFT_AGENT_CENSUS_ROUTES_KLASS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "agent/census/routes/heap_layout.h"
#include "heap/classes.h"

namespace weft::agent {

template <typename T>
T Peek(uint64_t address) {
  return Load<T>(reinterpret_cast<const char*>(address));  // NOLINT(performance-no-int-to-ptr)
}

// A reference that is a whole word, as a handle's always is.
inline heap::Ref PeekWide(uint64_t place, HeapLayout::Barrier barrier) {
  const auto bits = Peek<uint64_t>(place);
  return barrier == nullptr || bits == 0 ? bits : barrier(bits, place);
}

// Reads HotSpot's own record of a class. Only at a safepoint, where none is unloaded or redefined.
class Klass {
 public:
  Klass(const HeapLayout& layout, uint64_t address) : layout_(layout), address_(address) {}

  std::string_view Name() const { return Text(Peek<uint64_t>(address_ + layout_.name)); }
  // An instance's size if it is positive. An array's has its header's size and its elements'.
  int32_t LayoutHelper() const { return Peek<int32_t>(address_ + layout_.layout_helper); }
  uint64_t Super() const { return Peek<uint64_t>(address_ + layout_.super); }
  heap::Ref Mirror() const;

  // The rest is not for arrays. A field's slot is its offset.
  std::vector<heap::FieldInfo> DeclaredFields() const;
  // The offsets that the collector follows in an instance, inherited ones too.
  std::vector<uint32_t> ReferenceOffsets() const;
  // The array of the strings and call sites that its code has used, or null.
  heap::Ref ResolvedReferences() const;

 private:
  heap::Ref ThroughHandle(uint64_t handle) const {
    return handle == 0 ? 0 : PeekWide(handle, layout_.strong_barrier);
  }
  std::string_view Text(uint64_t symbol) const;
  std::string_view Constant(uint32_t index) const;
  std::vector<heap::FieldInfo> FieldsInShorts(uint64_t data) const;
  std::vector<heap::FieldInfo> FieldsInStream(uint64_t data) const;

  const HeapLayout& layout_;
  const uint64_t address_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_ROUTES_KLASS_H_
