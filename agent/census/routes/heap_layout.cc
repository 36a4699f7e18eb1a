#include "agent/census/routes/heap_layout.h"

#include <array>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agent/jvm/private_symbols.h"

namespace weft::agent {
namespace {

// A type and one of its fields. Some have moved from one JDK to the next.
using Homes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

class LayoutReader {
 public:
  explicit LayoutReader(const HotSpot& hotspot) : hotspot_(hotspot) {}

  uint32_t Offset(Homes homes) {
    for (const auto& [type, field] : homes) {
      if (const auto offset = hotspot_.Offset(type, field)) return *offset;
    }
    return complete = false;
  }

  template <typename T>
  T Static(Homes homes) {
    for (const auto& [type, field] : homes) {
      if (const auto address = hotspot_.Address(type, field)) return Load<T>(*address);
    }
    complete = false;
    return {};
  }

  uint32_t Size(std::string_view type) {
    const std::optional<uint64_t> size = hotspot_.Size(type);
    complete &= size.has_value();
    return size.value_or(0);
  }

  bool complete = true;

 private:
  const HotSpot& hotspot_;
};

void ReadPointers(const HotSpot& hotspot, LayoutReader& read, HeapLayout& layout) {
  layout.references = {hotspot.IsSet("UseCompressedOops"),
                       read.Static<uint64_t>({{"CompressedOops", "_base"},
                                              {"CompressedOops", "_narrow_oop._base"},
                                              {"Universe", "_narrow_oop._base"}}),
                       read.Static<int>({{"CompressedOops", "_shift"},
                                         {"CompressedOops", "_narrow_oop._shift"},
                                         {"Universe", "_narrow_oop._shift"}})};
  layout.classes = {hotspot.IsSet("UseCompressedClassPointers"),
                    read.Static<uint64_t>({{"CompressedKlassPointers", "_base"},
                                           {"CompressedKlassPointers", "_narrow_klass._base"},
                                           {"Universe", "_narrow_klass._base"}}),
                    read.Static<int>({{"CompressedKlassPointers", "_shift"},
                                      {"CompressedKlassPointers", "_narrow_klass._shift"},
                                      {"Universe", "_narrow_klass._shift"}})};
  layout.compact_headers = hotspot.IsSet("UseCompactObjectHeaders");
  layout.array_length = layout.classes.used ? 12 : 16;
  if (layout.compact_headers) layout.array_length = 8;
}

void ReadClasses(LayoutReader& read, HeapLayout& layout) {
  layout.mirror_klass = read.Static<int>({{"java_lang_Class", "_klass_offset"}});
  layout.mirror_words = read.Static<int>({{"java_lang_Class", "_oop_size_offset"}});
  layout.layout_helper = read.Offset({{"Klass", "_layout_helper"}});
  layout.name = read.Offset({{"Klass", "_name"}});
  layout.super = read.Offset({{"Klass", "_super"}});
  layout.java_mirror = read.Offset({{"Klass", "_java_mirror"}});
  layout.vtable_words = read.Offset({{"Klass", "_vtable_len"}, {"InstanceKlass", "_vtable_len"}});
  layout.itable_words = read.Offset({{"InstanceKlass", "_itable_len"}});
  layout.oop_map_blocks = read.Offset({{"InstanceKlass", "_nonstatic_oop_map_size"}});
  layout.constants = read.Offset({{"InstanceKlass", "_constants"}});
  layout.instance_klass_bytes = read.Size("InstanceKlass");
  if (layout.java_version >= 21) {
    layout.fields = read.Offset({{"InstanceKlass", "_fieldinfo_stream"}});
  } else {
    layout.fields = read.Offset({{"InstanceKlass", "_fields"}});
    layout.field_count = read.Offset({{"InstanceKlass", "_java_fields_count"}});
  }
  layout.pool_bytes = read.Size("ConstantPool");
  layout.pool_cache = read.Offset({{"ConstantPool", "_cache"}});
  layout.resolved_references = read.Offset(
      {{layout.java_version == 8 ? "ConstantPool" : "ConstantPoolCache", "_resolved_references"}});
  layout.symbol_length = read.Offset({{"Symbol", "_length"}});
  layout.symbol_text = read.Offset({{"Symbol", "_body"}, {"Symbol", "_body[0]"}});
  layout.array_data = read.Offset({{"Array<u2>", "_data"}, {"Array<u1>", "_data"}});
}

// A JVM whose library has been stripped of its symbols does not have them.
bool FindZBarriers(const HotSpot& hotspot, HeapLayout& layout) {
  const bool generational = layout.java_version >= 24 || hotspot.IsSet("ZGenerational");
  const std::string_view letter = generational || layout.java_version < 21 ? "Z" : "X";
  const auto barrier = [&](std::string_view name) {
    const std::string whole = absl::StrCat(name, "_oop_field_preloaded");
    return absl::StrCat("_ZN18", letter, "BarrierSetRuntime", whole.size(), whole,
                        "EP7oopDescPS1_");
  };
  const std::array<std::string, 3> names = {
      barrier(generational ? "load_barrier_on" : "weak_load_barrier_on"),
      barrier(generational ? "no_keepalive_load_barrier_on_phantom"
                           : "weak_load_barrier_on_phantom"),
      absl::StrCat(letter, "AddressOffsetMax")};
  const std::vector<const void*> found = FindPrivateSymbols(hotspot.SomeAddress(), names);
  if (found.empty()) return false;
  layout.strong_barrier = reinterpret_cast<HeapLayout::Barrier>(const_cast<void*>(found[0]));
  layout.weak_barrier = reinterpret_cast<HeapLayout::Barrier>(const_cast<void*>(found[1]));
  layout.heap_bytes = *static_cast<const uint64_t*>(found[2]);
  return true;
}

}  // namespace

std::optional<HeapLayout> HeapLayout::Find(const HotSpot& hotspot, int java_version) {
  // JDK 9 and 10 were between two ways of keeping a class's mirror.
  if (!hotspot.known() || java_version == 9 || java_version == 10) {
    return std::nullopt;
  }
  LayoutReader read(hotspot);
  HeapLayout layout{.java_version = java_version, .forwards = hotspot.Collector() == "Shenandoah"};
  ReadPointers(hotspot, read, layout);
  ReadClasses(read, layout);
  layout.vm_symbols = hotspot.Address("Symbol", "_vm_symbols[0]").value_or(nullptr);
  const char* const heap = read.Static<const char*>({{"Universe", "_collectedHeap"}});
  const uint32_t reserved = read.Offset({{"CollectedHeap", "_reserved"}});
  const uint32_t start = read.Offset({{"MemRegion", "_start"}});
  const uint32_t words = read.Offset({{"MemRegion", "_word_size"}});
  if (!read.complete) return std::nullopt;
  if (hotspot.Collector() == "ZGC") {
    return java_version >= 17 && FindZBarriers(hotspot, layout) ? std::optional(layout)
                                                                : std::nullopt;
  }
  layout.heap_start = Load<uint64_t>(heap + reserved + start);
  layout.heap_bytes = Load<uint64_t>(heap + reserved + words) * sizeof(uint64_t);
  return layout;
}

}  // namespace weft::agent
