#ifndef WEFT_AGENT_CENSUS_ROUTES_HEAP_LAYOUT_H_
#define WEFT_AGENT_CENSUS_ROUTES_HEAP_LAYOUT_H_

#include <cstdint>
#include <optional>

#include "agent/jvm/hotspot.h"

namespace weft::agent {

// Where HotSpot keeps what a walk of its heap reads. Plain numbers are offsets in bytes.
struct HeapLayout {
  // How an address is made from 32 bits.
  struct Narrow {
    uint64_t Widen(uint32_t bits) const { return base + (uint64_t{bits} << shift); }

    bool used = false;
    uint64_t base = 0;
    int shift = 0;
  };

  // Turns the bits of a reference, and the place that they came from, into an address.
  using Barrier = uint64_t (*)(uint64_t bits, uint64_t place);

  // Empty on any JVM whose layout is not known.
  static std::optional<HeapLayout> Find(const HotSpot& hotspot, int java_version);

  int java_version = 0;
  uint64_t heap_start = 0;  // Under ZGC it changes with each phase, and any object gives it away.
  uint64_t heap_bytes = 0;
  Narrow references;
  Narrow classes;
  // ZGC leaves stale references in the heap. These are its own ways to read one, which JVMTI's walk
  // uses too. Neither keeps an object alive. Null under any other collector.
  Barrier strong_barrier = nullptr;
  Barrier weak_barrier = nullptr;
  bool compact_headers = false;
  bool forwards = false;  // A collector may be in the middle of moving objects.
  uint32_t array_length = 0;

  // In a `Class` object.
  uint32_t mirror_klass = 0;
  uint32_t mirror_words = 0;

  // In a `Klass`, or an `InstanceKlass`.
  uint32_t layout_helper = 0;
  uint32_t name = 0;
  uint32_t super = 0;
  uint32_t java_mirror = 0;
  uint32_t vtable_words = 0;
  uint32_t itable_words = 0;
  uint32_t oop_map_blocks = 0;
  uint32_t constants = 0;
  uint32_t fields = 0;       // From JDK 21 on, a stream of numbers.
  uint32_t field_count = 0;  // Before that.
  uint32_t instance_klass_bytes = 0;

  uint32_t pool_bytes = 0;
  uint32_t pool_cache = 0;
  uint32_t resolved_references = 0;  // In the pool on JDK 8, and later in its cache.
  uint32_t symbol_length = 0;
  uint32_t symbol_text = 0;
  uint32_t array_data = 0;           // In an `Array` of bytes or shorts.
  const char* vm_symbols = nullptr;  // From JDK 21 on. They name the fields that the JVM adds.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_ROUTES_HEAP_LAYOUT_H_
