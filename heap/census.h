#ifndef WEFT_HEAP_CENSUS_H_
#define WEFT_HEAP_CENSUS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "specs/bound.h"

// All that is reachable in a heap, as a tree of paths from the roots. Each object is counted once,
// on the path that reached it first.
namespace weft {

enum class StepKind : uint8_t {
  // The first step of a path.
  kStatic,
  kThread,
  kLocal,
  kNative,  // A JNI global reference, or a cleaner that only the list of them has.
  kJvm,     // Classes, constants, and whatever else the JVM keeps for itself.
  kSoft,    // Only soft references lead here. It has no children.
  // The later ones. The statics of several classes of one name come later too.
  kField,
  kContent,  // A field of a collection's part: `java.util.HashMap$Node.value`.
  kElement,  // Of an array. It has no name.
  kImplied,  // No field: `its class`.
};

inline constexpr std::array<std::string_view, 10> kStepKindNames = {
    "static", "thread", "local", "native", "jvm", "soft", "field", "content", "element", "implied"};

constexpr std::string_view Name(StepKind kind) { return kStepKindNames[static_cast<size_t>(kind)]; }

// The step that all threads share, and what comes before a method's name in that of its locals.
inline constexpr char kRunningThread[] = "a running thread";
inline constexpr char kLocalVariableOf[] = "a local variable of ";
// From a class to the objects of its constant pool.
inline constexpr char kConstants[] = "its constants";
// The root of what a dump that was cut short has no other path to.
inline constexpr char kMissingHolder[] = "a holder in the missing part of the dump";

struct PathStep {
  std::string name;  // A field by the class that declares it, `a.B.CACHE`, or a phrase.
  StepKind kind = StepKind::kJvm;
};

// The objects that one path leads to, with the parts that they are made of: a collection's arrays
// and nodes, a string's bytes, the further links of a chain. Below, each of those objects with its
// parts is a structure.
struct PathNode {
  int64_t parent = 0;  // An earlier node. Node 0 is the whole heap.
  int64_t step = 0;    // In `Census::steps`.
  int64_t type = 0;    // In `Census::types`: the structures' class, or that of most.
  int64_t via = 0;     // In `Census::steps`: a field that leads to their parts. 0 if there is none.

  int64_t structures = 0;
  int64_t entries = 0;  // What they hold: mappings, elements, links or characters.
  int64_t slots = 0;    // The lengths of their arrays.
  // Entries that go with a weak or like reference, whose target nothing keeps any more.
  int64_t doomed = 0;
  int64_t shared = 0;  // Entries whose object, or whose weak reference's, another path has reached.
  int64_t own_bytes = 0;
  // With all that lies further along the path.
  int64_t objects = 0;
  int64_t bytes = 0;
};

// What an object is to the node that counts it.
enum class Membership : uint8_t {
  kStructure,
  kPart,
  kBeyond,  // It is in a node further along, which was too light to keep.
};

inline constexpr std::array<std::string_view, 3> kMembershipNames = {"structure", "part", "beyond"};

constexpr std::string_view Name(Membership membership) {
  return kMembershipNames[static_cast<size_t>(membership)];
}

// A `Bound` that goes with a node's structures.
struct NodeBound {
  int64_t node = 0;
  BoundKind kind = BoundKind::kEntries;
  // Of entries, for all the node's structures together; otherwise the largest. Empty if unknown.
  std::optional<int64_t> limit;
  std::string origin;
};

struct ClassCount {
  std::string name;  // As Java writes it.
  int64_t objects = 0;
  int64_t bytes = 0;
};

struct Census {
  std::vector<PathStep> steps;
  std::vector<std::string> types;
  std::vector<PathNode> nodes;  // Those too light to matter count only in their parent's totals.
  std::vector<NodeBound> bounds;
};

}  // namespace weft

#endif  // WEFT_HEAP_CENSUS_H_
