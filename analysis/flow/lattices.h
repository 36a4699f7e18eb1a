#ifndef WEFT_ANALYSIS_FLOW_LATTICES_H_
#define WEFT_ANALYSIS_FLOW_LATTICES_H_

#include <cstdint>

// The values that the solver's domains are built on.
namespace weft {

// One fact that holds on every path, or 0 where paths disagree.
struct Agreement {
  using Value = uint32_t;
  static Value Join(Value a, Value b) { return a == b ? a : 0; }
};

// Up to 64 facts, each of which holds on some path.
struct Possibilities {
  using Value = uint64_t;
  static Value Join(Value a, Value b) { return a | b; }
};

}  // namespace weft

#endif  // WEFT_ANALYSIS_FLOW_LATTICES_H_
