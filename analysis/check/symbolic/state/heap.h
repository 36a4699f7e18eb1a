#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_HEAP_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_HEAP_H_

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/check/program/codebase.h"
#include "analysis/sites/constructions.h"

// What is known of values on one path: a graph whose nodes are values and whose edges are all that
// hangs off them, from fields to a rule's flags.
//
// One node is one value, so slots and edges that lead to the same node are aliases, and what a
// branch learns of one holds for all. Two nodes may still be one object; findings assume not.
namespace weft::check {

using NodeId = uint32_t;
inline constexpr NodeId kNoNode = 0;
inline constexpr NodeId kStatics = 1;  // Static fields are its fields.

enum class Tri : uint8_t { kNo, kYes, kMaybe };
constexpr Tri TriOf(bool value) { return value ? Tri::kYes : Tri::kNo; }
constexpr Tri Not(Tri value) { return value == Tri::kMaybe ? value : TriOf(value == Tri::kNo); }

// Each holds on all paths that were merged, but for `kVague`, which holds on some.
enum Trait : uint16_t {
  kHardCoded = 1 << 0,  // Its contents derive from constants of the program alone.
  kBlank = 1 << 1,      // An array of zeros or an empty builder, not written yet.
  kRandom = 1 << 2,     // An array that a generator has filled.
  kExact = 1 << 3,      // `type` is its very class.
  // It was made on this path, and only code that we followed holds it. Only such flags must meet
  // `at_end`.
  kLocal = 1 << 4,
  kFresh = 1 << 5,  // All its marks are known.
  kLocked = 1 << 6,
  kEnum = 1 << 7,     // A named constant, which `text` names.
  kAddress = 1 << 8,  // Of a `jsr`'s successor.
  kVague = 1 << 9,    // Facts about it were lost, so a missing one proves nothing.
  kReal = 1 << 10,    // A float or a double, whose bytes as a double are `text`.
  kListed = 1 << 11,  // A rule's flags, whose object was put in a collection.
  kPrefix = 1 << 12,  // `text` is only how it starts.
};

// The root method's inputs from which a value derives: its parameters, and fields by `Run::inputs`.
using Inputs = uint32_t;
inline constexpr Inputs kParameters = 1;

struct Node {
  static constexpr int64_t kLeast = std::numeric_limits<int64_t>::min();
  static constexpr int64_t kMost = std::numeric_limits<int64_t>::max();

  static Node Number(int64_t value) { return Between(value, value); }
  static Node Between(int64_t low, int64_t high) {
    return {.low = low, .high = high, .null = Tri::kNo};
  }
  static Node Truth(Tri value) {
    return Between(value == Tri::kYes ? 1 : 0, value == Tri::kNo ? 0 : 1);
  }
  static Node Text(std::string_view text) {
    return {.text = text.empty() ? "" : text, .null = Tri::kNo};
  }
  static Node Null() { return {.null = Tri::kYes}; }
  static Node Made(std::string_view type) {
    return {.type = type, .traits = kExact | kLocal | kFresh, .null = Tri::kNo};
  }
  // Any value of the type with this descriptor.
  static Node Of(std::string_view descriptor);

  bool Is(uint16_t any_of) const { return (traits & any_of) != 0; }
  void Drop(uint16_t some) { traits &= ~some; }
  bool IsNumber() const { return low == high; }
  bool HasText() const { return text.data() != nullptr && !Is(kEnum | kReal | kPrefix); }
  bool HasPrefix() const { return text.data() != nullptr && Is(kPrefix); }
  bool IsBuilder() const { return IsStringBuilder(type); }
  // Its contents may now be anything.
  void Overwrite() {
    Drop(kHardCoded | kBlank | kFresh | kRandom | kPrefix);
    text = {};
    was = 0;
    inputs = 0;
  }
  bool IsArray() const { return type.starts_with('['); }
  Tri AsTruth() const {
    if (low > 0 || high < 0) return Tri::kYes;
    return IsNumber() ? Tri::kNo : Tri::kMaybe;
  }
  bool operator==(const Node&) const = default;

  int64_t low = kLeast;  // A whole number's or a box's bounds.
  int64_t high = kMost;
  std::string_view text;  // Of a string, a builder or an array. Without data if unknown.
  std::string_view type;  // It is an instance of this class, if that is not empty.
  // Of a constant, or of a rule's flags: the call in the method that now owns their object.
  Place made_at;
  Place origin;  // Of a lambda, or of a rule's flags: the very instruction that made it.
  Inputs inputs = 0;
  uint16_t was = 0;  // The classes that it was derived from, by `RuleBook::WasBit`.
  uint16_t traits = 0;
  Tri null = Tri::kMaybe;
};

// Names one of a node's edges.
class Key {
 public:
  enum Kind : uint8_t {
    // These lead to values that the node holds.
    kField,
    kFinal,    // A field that only initialisers write.
    kElement,  // Of an array, or a map's value; by constant index or key.
    kCaptured,
    kContents,  // The bytes that a buffer or a digest was given.
    kAnswer,    // What a getter returned.
    kViewOf,
    kRecord,  // To the node that holds a rule's flags. Objects that share flags have the same one.
    kFlag,    // From such a node.
    // These lead to facts about it.
    kMark,  // To null if it is withdrawn.
    kLength,
    kAsked,
    kWaiting,  // From flags to others that link to them, and so cannot be judged before they are.
    kPending,  // A finding that stands once the value is used.
    kInstanceOf,
    kLess,  // The node is less than the target.
    kNotLess,
    kSame,
    kDiffers,
  };

  Key(Kind kind, uint64_t detail = 0) : bits_(uint64_t{kind} << 56 | (detail & kDetail)) {}
  Key(Kind kind, std::string_view name, uint64_t more = 0)
      : Key(kind, std::hash<std::string_view>()(name) + more * 0x9E3779B97F4A7C15) {}
  static Key Flag(uint32_t rule, int flag) { return {kFlag, uint64_t{rule} << 8 | flag}; }

  Kind kind() const { return static_cast<Kind>(bits_ >> 56); }
  uint64_t bits() const { return bits_; }
  uint64_t detail() const { return bits_ & kDetail; }
  bool Holds() const { return kind() <= kFlag; }
  // Of a `kRecord` or a `kFlag`.
  uint32_t rule() const { return (bits_ & kDetail) >> (kind() == kFlag ? 8 : 0); }
  int flag() const { return static_cast<int>(bits_ & 0xFF); }
  auto operator<=>(const Key&) const = default;

 private:
  static constexpr uint64_t kDetail = (uint64_t{1} << 56) - 1;
  uint64_t bits_;
};

struct Edge {
  NodeId from;
  NodeId to;
  Key key;

  bool operator==(const Edge&) const = default;
};

struct Heap {
  // These invalidate references to nodes, and spans of edges.
  NodeId Add(Node node) {
    nodes.push_back(node);
    return nodes.size() - 1;
  }
  void Set(NodeId from, Key key, NodeId to);
  template <typename Test>
  size_t EraseIf(NodeId from, const Test& test) {
    const std::span<const Edge> range = EdgesOf(from);
    const auto begin = edges.begin() + (range.data() - edges.data());
    const auto end = begin + std::ssize(range);
    const auto kept = std::remove_if(begin, end, test);
    const size_t erased = end - kept;
    edges.erase(kept, end);
    return erased;
  }
  size_t Erase(NodeId from, Key::Kind kind) {
    return EraseIf(from, [&](const Edge& edge) { return edge.key.kind() == kind; });
  }

  Node& operator[](NodeId id) { return nodes[id]; }
  const Node& operator[](NodeId id) const { return nodes[id]; }
  NodeId Get(NodeId from, Key key) const;
  std::span<const Edge> EdgesOf(NodeId from) const;
  // An edge that only has to be there.
  void Note(NodeId from, Key key) { Set(from, key, kStatics); }
  // Two equal tests of one value agree: gives the earlier one's outcome, or else keeps this one's.
  NodeId Answer(NodeId subject, Key question, const Node& outcome);
  // The collection of which `id` is a view, or else `id`.
  NodeId Viewed(NodeId id) const;

  // Copies `from`'s node `id`, with the edges that `keep` admits, and so on from there.
  NodeId Graft(const Heap& from, NodeId id, const std::function<bool(const Edge&)>& keep,
               int depth = 3);

  bool operator==(const Heap&) const = default;

  std::vector<Node> nodes = std::vector<Node>(2);
  std::vector<Edge> edges;  // Sorted by `from` and `key`.
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_HEAP_H_
