#include "analysis/bounds/comparisons.h"

namespace weft::bounds {
namespace {

using classfile::Opcode;

// Comparing two sizes sets no limit.
bool MayBeLimit(const Term& term) { return term.kind != Term::kUnknown && term.kind < Term::kSize; }

// `left - right`, if one is a size and the other may be its limit.
std::optional<Term> Difference(TermId left, TermId right, const Terms& terms) {
  if (terms[left].kind == Term::kSize && MayBeLimit(terms[right])) {
    return Term{Term::kExcess, terms[left].of, right, 1};
  }
  if (terms[right].kind == Term::kSize && MayBeLimit(terms[left])) {
    return Term{Term::kExcess, terms[right].of, left, -1};
  }
  return std::nullopt;
}

// `op` compares `excess` with zero.
SizeBranch BranchOn(const Term& excess, Opcode op) {
  const bool if_positive = op == classfile::kIfge || op == classfile::kIfgt;
  const bool orders = op != classfile::kIfeq && op != classfile::kIfne;
  return {excess.of, excess.limit,
          orders ? if_positive == (excess.number > 0) : op == classfile::kIfeq};
}

}  // namespace

TermId SizeArithmetic(Opcode op, std::span<const TermId> operands, Terms& terms) {
  const TermId left = operands.front();
  const TermId right = operands[operands.size() / 2];
  if (op == classfile::kIadd || op == classfile::kLadd) {
    // `size() + more > limit` holds the collection to the same limit.
    if (terms[left].kind == Term::kSize) return left;
    return terms[right].kind == Term::kSize ? right : 0;
  }
  if (op != classfile::kIsub && op != classfile::kLsub && op != classfile::kLcmp) return 0;
  return terms.Intern(Difference(left, right, terms).value_or(Term{}));
}

std::optional<SizeBranch> AsSizeBranch(Opcode op, std::span<const TermId> operands,
                                       const Terms& terms) {
  if (op >= classfile::kIfIcmpeq && op <= classfile::kIfIcmple) {
    const std::optional<Term> excess = Difference(operands[0], operands[1], terms);
    if (!excess) return std::nullopt;
    return BranchOn(*excess, static_cast<Opcode>(op - classfile::kIfIcmpeq + classfile::kIfeq));
  }
  if (op < classfile::kIfeq || op > classfile::kIfle) return std::nullopt;
  const Term tested = terms[operands[0]];
  if (tested.kind == Term::kExcess) return BranchOn(tested, op);
  if (tested.kind != Term::kIsFull || op > classfile::kIfne) return std::nullopt;
  return SizeBranch{tested.of, tested.limit, (op == classfile::kIfne) == (tested.number == 1)};
}

bool MakesBoolean(const classfile::Code& code, size_t index) {
  if (index + 3 >= code.instructions.size() || code.instructions[index].operand != index + 3) {
    return false;
  }
  const Opcode onward = code.instructions[index + 1].opcode;
  const Opcode jumped = code.instructions[index + 3].opcode;
  return !classfile::FallsThrough(code.instructions[index + 2].opcode) &&
         ((onward == classfile::kIconst0 && jumped == classfile::kIconst1) ||
          (onward == classfile::kIconst1 && jumped == classfile::kIconst0));
}

}  // namespace weft::bounds
