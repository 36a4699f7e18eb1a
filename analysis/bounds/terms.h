#ifndef WEFT_ANALYSIS_BOUNDS_TERMS_H_
#define WEFT_ANALYSIS_BOUNDS_TERMS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace weft::bounds {

// Equal terms have one id. Id 0 is a value of which nothing is known, such as a loop's counter.
using TermId = uint32_t;

// Where a value comes from, as an expression over a method's inputs.
struct Term {
  enum Kind : uint8_t {
    kUnknown,
    kThis,
    kParameter,  // In the slot `number`.
    kConstant,   // `number`; null is 0.
    kMade,       // A new object. `number` tells it from others.
    kOpaque,     // Another call's or calculation's result. Likewise.
    kStatic,     // The field that the constant `number` names.
    kField,      // The same, of the object `of`, which may be unknown.
    kElement,    // Some element of the collection or array `of`.
    kPart,       // An iterator or a range, through which `of` can be changed.
    kSize,       // Of the collection `of`.
    kExcess,     // Has the sign of `number * (size - limit)`, for the collection `of`.
    kIsFull,     // A boolean that equals `number` when `of` has reached `limit`.
  };

  bool operator==(const Term&) const = default;
  template <typename H>
  friend H AbslHashValue(H hash, const Term& term) {
    return H::combine(std::move(hash), term.kind, term.of, term.limit, term.number);
  }

  Kind kind = kUnknown;
  TermId of = 0;
  TermId limit = 0;
  int64_t number = 0;
};

// The terms of one class's methods.
class Terms {
 public:
  Term operator[](TermId id) const { return entries_[id].term; }

  // Unknown if it lacks an operand, or is nested too deeply.
  TermId Intern(const Term& term);

  // A callee's term as its caller sees it. `arguments` are the call's slots, the receiver first.
  TermId Substitute(TermId id, std::span<const TermId> arguments);

  // Whether the value is an argument, or an element or a part of one.
  bool ComesFromCaller(TermId id) const;

  // The constant of the field that holds this collection, directly or as an element.
  std::optional<uint16_t> FieldAround(TermId id) const;

 private:
  struct Entry {
    Term term;
    int depth = 0;
  };

  std::vector<Entry> entries_ = {Entry{}};
  absl::flat_hash_map<Term, TermId> ids_;
};

}  // namespace weft::bounds

#endif  // WEFT_ANALYSIS_BOUNDS_TERMS_H_
