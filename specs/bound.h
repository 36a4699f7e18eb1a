#ifndef WEFT_SPECS_BOUND_H_
#define WEFT_SPECS_BOUND_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weft {

enum class BoundKind : uint8_t {
  kEntries,      // The collection holds at most `limit` entries.
  kEachElement,  // So does each collection that it holds.
  kNanos,        // An entry leaves after `limit` nanoseconds.
  kFixedArray,   // The field's array is never replaced, so its length is the limit.
  kWeight,       // As `kEntries`, but the limit may be in bytes.
};

inline constexpr std::array<std::string_view, 5> kBoundKindNames = {
    "entries", "each-element", "nanos", "fixed-array", "weight"};

constexpr std::string_view Name(BoundKind kind) {
  return kBoundKindNames[static_cast<size_t>(kind)];
}

// A reason why a structure stops growing, read from code or from a library's model. It is a claim:
// a structure that is seen past its limit has no such bound.
struct Bound {
  BoundKind kind = BoundKind::kEntries;
  // A binary name. The bound goes with this class's statics, its objects and its subclasses'.
  std::string owner;
  // The simple name of the owner's field that holds the structure. If this and `method` are empty,
  // the owner is the structure.
  std::string field;
  std::string method;  // The structure is in a local variable of this method of the owner.

  // The limit is a constant, or is in the `int` or `long` field with this simple name: a static one
  // of the owner, or one that the object has. With neither, a limit exists and is not known.
  std::optional<int64_t> limit;
  std::string limit_field;

  std::string origin;  // For a sentence: `the check at a.B:12`, `Caffeine's maximum size`.

  auto operator<=>(const Bound&) const = default;
};

}  // namespace weft

#endif  // WEFT_SPECS_BOUND_H_
