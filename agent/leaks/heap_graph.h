#ifndef WEFT_AGENT_LEAKS_HEAP_GRAPH_H_
#define WEFT_AGENT_LEAKS_HEAP_GRAPH_H_

#include <cstdint>
#include <string>
#include <vector>

namespace weft::agent {

// An object of the heap, numbered from 1. Each class is the node of its own `Class` object.
using Node = uint32_t;

// What a reference is called in a path, and how it holds its target.
struct Label {
  enum Hold : uint8_t {
    kStrong,
    kElement,  // Of an array. It is left out of a path.
    kStatic,
    kReferent,       // Of a soft, weak or phantom reference.
    kCollectorLink,  // The collector's own list of references.
    kWhileKeyLives,  // The value of a weak table's entry.
  };

  bool IsJdks() const {
    for (const char* prefix : {"java.", "javax.", "jdk.", "sun.", "com.sun.", "its "}) {
      if (name.starts_with(prefix)) return true;
    }
    return false;
  }

  std::string name;
  Hold hold = kStrong;
};

struct Edge {
  Node from = 0;
  Node to = 0;
  uint32_t label = 0;
};

struct Root {
  // A path starts from the earliest rank that reaches its object, however long it then is.
  enum Rank : uint8_t { kClassOrThread, kLocal, kOther };

  Node node = 0;
  Rank rank = kOther;
  uint32_t label = 0;  // The first step of its paths; 0 for none.
};

// The part of a heap that a walk saw. It holds no value of any field.
struct HeapGraph {
  bool IsClass(Node node) const { return node < is_reference.size(); }
  bool IsReference(Node node) const {
    return class_of[node] < is_reference.size() && is_reference[class_of[node]];
  }
  std::vector<Node> class_of = {0};  // For each node.
  std::vector<bool> is_reference;    // For each class: whether it extends `Reference`.
  std::vector<Edge> edges;
  std::vector<Root> roots;
  std::vector<Label> labels = {{}};
  bool partial = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEAKS_HEAP_GRAPH_H_
