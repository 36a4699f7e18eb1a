#include "analysis/check/symbolic/library/real_values.h"

#include <cmath>
#include <cstring>

namespace weft::check {
namespace {

using namespace classfile;  // The opcodes.

Node Real(Texts& texts, double value) {
  std::string bytes(sizeof value, '\0');
  std::memcpy(bytes.data(), &value, sizeof value);
  return {.text = texts.Keep(std::move(bytes)), .traits = kReal, .null = Tri::kNo};
}

std::optional<double> ValueOf(const Node& node) {
  double value = 0;
  if (!node.Is(kReal) || node.text.size() != sizeof value) return std::nullopt;
  std::memcpy(&value, node.text.data(), sizeof value);
  return value;
}

// A double has enough bits that rounding its result to a float gives the float's own result.
std::optional<double> Apply(Opcode op, double a, double b) {
  if (op == kFadd || op == kDadd) return a + b;
  if (op == kFsub || op == kDsub) return a - b;
  if (op == kFmul || op == kDmul) return a * b;
  if ((op == kFdiv || op == kDdiv) && b != 0) return a / b;
  if (op == kFrem || op == kDrem) return std::fmod(a, b);
  if (op == kFneg || op == kDneg) return -a;
  return op == kF2d || op == kD2f ? std::optional(a) : std::nullopt;
}

bool GivesFloat(Opcode op) {
  return op == kFadd || op == kFsub || op == kFmul || op == kFdiv || op == kFrem || op == kD2f;
}

}  // namespace

std::optional<Node> RealAt(Run& run, Place place) {
  const Opcode op = run.world.code.At(place).opcode;
  if (op >= kFconst0 && op <= kDconst1)
    return Real(run.texts, op < kDconst0 ? op - kFconst0 : op - kDconst0);
  const ConstantPool& pool = run.world.code.OwnerOf(place.method).file->pool;
  const uint16_t index = run.world.code.At(place).operand;
  const Tag tag = op >= kLdc ? pool.TagAt(index) : Tag::kNone;
  if ((tag != Tag::kFloat && tag != Tag::kDouble) || !(std::abs(pool.Real(index)) < 0x1p127))
    return std::nullopt;
  return Real(run.texts, pool.Real(index));
}

std::optional<Node> CalculateReal(Texts& texts, Opcode op, const Node& a, const Node& b) {
  if (a.IsNumber() && (op == kI2f || op == kL2f)) return Real(texts, static_cast<float>(a.low));
  if (a.IsNumber() && (op == kI2d || op == kL2d)) return Real(texts, static_cast<double>(a.low));
  const std::optional<double> x = ValueOf(a);
  const std::optional<double> y = ValueOf(b);
  if (!x || !y) return std::nullopt;
  if (op >= kFcmpl && op <= kDcmpg) return Node::Number((*x > *y ? 1 : 0) - (*x < *y ? 1 : 0));
  if ((op == kF2i || op == kF2l || op == kD2i || op == kD2l) && std::abs(*x) < 0x1p31)
    return Node::Number(static_cast<int64_t>(*x));
  // Not-a-number and what would overflow a float stay unknown, so the tests above never meet them.
  const std::optional<double> result = Apply(op, *x, *y);
  if (!result || !(std::abs(*result) < 0x1p127)) return std::nullopt;
  return Real(texts, GivesFloat(op) ? static_cast<float>(*result) : *result);
}

}  // namespace weft::check
