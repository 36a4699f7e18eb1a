#include "analysis/bounds/terms.h"

#include <algorithm>

namespace weft::bounds {
namespace {

// Bounds the recursion over a term.
constexpr int kDeepestTerm = 8;
constexpr size_t kUsualTerms = 100;

}  // namespace

TermId Terms::Intern(const Term& term) {
  const int depth = std::max(entries_[term.of].depth, entries_[term.limit].depth) + 1;
  if (term.kind == Term::kUnknown || depth > kDeepestTerm ||
      (term.kind >= Term::kElement && term.of == 0) ||
      (term.kind >= Term::kExcess && term.limit == 0)) {
    return 0;
  }
  if (ids_.empty()) ids_.reserve(kUsualTerms);
  const auto [known, added] = ids_.try_emplace(term, entries_.size());
  if (added) entries_.push_back({term, depth});
  return known->second;
}

TermId Terms::Substitute(TermId id, std::span<const TermId> arguments) {
  Term term = (*this)[id];
  if (term.kind == Term::kThis || term.kind == Term::kParameter) {
    return term.number < std::ssize(arguments) ? arguments[term.number] : 0;
  }
  if (term.of == 0) return id;
  term.of = Substitute(term.of, arguments);
  term.limit = Substitute(term.limit, arguments);
  return Intern(term);
}

bool Terms::ComesFromCaller(TermId id) const {
  const Term term = (*this)[id];
  if (term.kind == Term::kElement || term.kind == Term::kPart) return ComesFromCaller(term.of);
  return term.kind == Term::kParameter;
}

std::optional<uint16_t> Terms::FieldAround(TermId id) const {
  const Term term = (*this)[id];
  if (term.kind == Term::kElement || term.kind == Term::kPart) return FieldAround(term.of);
  if (term.kind != Term::kField && term.kind != Term::kStatic) return std::nullopt;
  return term.number;
}

}  // namespace weft::bounds
