#ifndef WEFT_ANALYSIS_GUARDS_CONFINEMENT_H_
#define WEFT_ANALYSIS_GUARDS_CONFINEMENT_H_

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/guards/hierarchy.h"
#include "classfile/code.h"

namespace weft::guards {

// A call's result that stays in its method, which only calls the JDK's methods on it. Its state
// can live in a local. Instructions are given by position.
struct Confined {
  uint16_t birth = 0;
  std::vector<uint16_t> uses;  // The calls whose receiver it is.
  std::vector<bool> held;      // By instruction: whether it is at hand on every path there.
};

// Those of `births` that are confined.
std::vector<Confined> FindConfined(const classfile::Code& code, const classfile::ConstantPool& pool,
                                   std::span<const uint16_t> births, Hierarchy& hierarchy);

}  // namespace weft::guards

#endif  // WEFT_ANALYSIS_GUARDS_CONFINEMENT_H_
