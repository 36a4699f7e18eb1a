#ifndef WEFT_SPECS_MODELS_MODEL_H_
#define WEFT_SPECS_MODELS_MODEL_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "specs/rules/call_pattern.h"

namespace weft {

// What a library's method does to an operand. docs/models.md gives the meaning of each.
enum class Does : uint8_t {
  kReads,
  kWrites,
  kStores,
  kAdds,
  kRemoves,
  kReplaces,
  kClears,
  kMeasures,
  kFetches,
  kKeys,
  kBounds,
  kReturns,
  kDefaults,
  kViews,
  kMirrors,
  kCopies,
  kLists,
  kDerives,
  kConverts,
  kMakes,
  kVaries,
  kClassifies,
  kTellsTime,
  kWraps,
  kOpens,
  kCloses,
  kLocks,
  kUnlocks,
  kCalls,
  kRuns,
  kRepeats,
  kHandles,
  kWaits,
  kAsserts,
  kDenies,
  kExits,
  kRejects,
  kCannotFail
};

inline constexpr std::array<std::string_view, 38> kDoesNames = {
    "reads",   "writes",  "stores",   "adds",    "removes",  "replaces",   "clears",     "measures",
    "fetches", "keys",    "bounds",   "returns", "defaults", "views",      "mirrors",    "copies",
    "lists",   "derives", "converts", "makes",   "varies",   "classifies", "tells_time", "wraps",
    "opens",   "closes",  "locks",    "unlocks", "calls",    "runs",       "repeats",    "handles",
    "waits",   "asserts", "denies",   "exits",   "rejects",  "cannot_fail"};

// A call's receiver is operand 0, also if it has none, and its parameters follow.
inline constexpr size_t kReceiver = 0;
constexpr size_t OperandOfParameter(size_t parameter) { return parameter + 1; }

// A field inside the JDK that calls reach, as a census names it.
struct LibraryStore {
  std::string field;
  bool single = false;  // Whether every such call reaches the same structure.
};

// All that is known of one method.
class Model {
 public:
  // Later operands are as this one.
  static constexpr size_t kLastOperand = 14;
  // Stands in for an operand where an effect has none.
  static constexpr size_t kTheCall = 15;

  bool known() const { return known_; }
  bool Has(Does effect) const { return Of(effect) != 0; }
  bool Has(Does effect, size_t operand) const {
    return (Of(effect) >> std::min(operand, kLastOperand) & 1) != 0;
  }
  // The first operand that it does so to.
  std::optional<size_t> Operand(Does effect) const {
    const size_t first = std::countr_zero(Of(effect));
    return first <= kLastOperand ? std::optional(first) : std::nullopt;
  }
  // Whether the operand may have other entries afterwards.
  bool Changes(size_t operand) const {
    return Has(Does::kAdds, operand) || Has(Does::kRemoves, operand) ||
           Has(Does::kReplaces, operand);
  }
  // Whether it may have fewer, and is given nothing to keep.
  bool Shrinks(size_t operand) const { return Has(Does::kRemoves, operand) && !Has(Does::kStores); }
  bool Grows(size_t operand) const { return Has(Does::kAdds, operand) && !Shrinks(operand); }
  // Whether the result is an entry of the operand that stays there.
  bool Lends(size_t operand) const {
    return Has(Does::kFetches, operand) && !Has(Does::kReplaces, operand) && !Shrinks(operand);
  }
  // Whether the result leads to the operand.
  bool Exposes(size_t operand) const {
    return Has(Does::kViews, operand) || Has(Does::kMirrors, operand) || Has(Does::kWraps, operand);
  }
  // Whether the operand is known to be used, and then neither kept nor closed.
  bool Spares(size_t operand) const {
    return (Has(Does::kReads, operand) || Has(Does::kWrites, operand) || Changes(operand)) &&
           !Exposes(operand) && !Has(Does::kStores, operand) && !Has(Does::kCloses, operand);
  }

  void Add(Does effect, size_t operand) {
    operands_[static_cast<size_t>(effect)] |= 1 << operand;
    known_ = true;
  }
  void Merge(const Model& other) {
    for (size_t i = 0; i < operands_.size(); ++i) operands_[i] |= other.operands_[i];
    known_ |= other.known_;
    from_spec |= other.from_spec;
  }

  const LibraryStore* store = nullptr;
  bool from_spec = false;  // It then counts for more than the method's bytecode.

 private:
  uint16_t Of(Does effect) const { return operands_[static_cast<size_t>(effect)]; }

  std::array<uint16_t, kDoesNames.size()> operands_ = {};
  bool known_ = false;
};

// One call of a `[[model]]` table.
struct ModelEntry {
  std::string origin;        // `file:line`.
  guards::CallPattern call;  // Its types may be globs, in which `*` is any text.
  std::vector<guards::CallPattern> except;
  Model model;
  std::optional<LibraryStore> store;
};

// What a class is, whichever method is called. specs/models/classes.toml gives the meanings.
enum class ClassKind : uint8_t {
  kJdk,
  kCollection,
  kContainer,
  kInert,
  kValue,
  kPlain,
  kWeak,
  kConcurrent,
  kUnhashed,
  kIdentity,
  kCodec,
  kLogger,
  kHandler
};

inline constexpr std::array<std::string_view, 13> kClassKindNames = {
    "jdk",        "collection", "container", "inert", "value",  "plain",  "weak",
    "concurrent", "unhashed",   "identity",  "codec", "logger", "handler"};

}  // namespace weft

#endif  // WEFT_SPECS_MODELS_MODEL_H_
