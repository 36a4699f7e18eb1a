#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_REAL_VALUES_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_REAL_VALUES_H_

#include <optional>

#include "analysis/check/symbolic/run.h"

// Floats and doubles whose value is known. Such a node is `kReal`, and has no bounds.
namespace weft::check {

// What the instruction pushes, if that is a floating-point constant that can be read.
std::optional<Node> RealAt(Run& run, Place place);

// The result of arithmetic, a conversion or a comparison that takes or gives a floating-point
// number, if its operands are known. With one operand, `b` is `a`.
std::optional<Node> CalculateReal(Texts& texts, classfile::Opcode op, const Node& a, const Node& b);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_REAL_VALUES_H_
