#include "analysis/check/symbolic/library/gathered_bytes.h"

#include <algorithm>

#include "analysis/check/symbolic/instructions.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

constexpr std::string_view kBuffer = "java/nio/ByteBuffer";
constexpr std::string_view kDigest = "java/security/MessageDigest";

// It is no constant yet: the path on which a loop writes nothing to it is seldom a real one.
NodeId NoBytes(Heap& heap) {
  return heap.Add({.type = "[B", .traits = kBlank | kLocal, .null = Tri::kNo});
}

bool Make(Heap& heap, Invocation& call) {
  const classfile::MemberRef& ref = call.callee->ref;
  const bool wraps = ref.name == "wrap" && !call.arguments.empty();
  if (!wraps && ref.name != "allocate" && ref.name != "getInstance") return false;
  const NodeId contents = wraps ? call.arguments[0] : NoBytes(heap);
  if (heap[contents].Is(kBlank)) {
    heap[contents].Drop(kHardCoded);
    heap.Erase(contents, Key::kLength);
  }
  call.result = heap.Add({.type = ref.owner, .null = Tri::kNo});
  heap.Set(call.result, Key::kContents, contents);
  return true;
}

// A number that is not written out in the call may be the first value of a counter.
bool EndsInLiteral(const Codebase& code, Place call) {
  if (call.index == 0) return false;
  const classfile::Opcode op = code.At({call.method, call.index - 1}).opcode;
  return op >= classfile::kAconstNull && op <= classfile::kLdc2W;
}

void Write(const Run& run, Heap& heap, const Invocation& call, NodeId contents) {
  const auto types = classfile::ParameterTypes(call.callee->ref.descriptor);
  for (size_t i = 0; i < std::min(types.size(), call.arguments.size()); ++i) {
    if (classfile::IsReference(types[i]))
      return CopyContents(run, heap, contents, call.arguments[i], false);
  }
  if (call.arguments.empty()) return;
  const NodeId value = call.arguments.back();
  CopyContents(run, heap, contents, value, false);
  if (!EndsInLiteral(run.world.code, call.place)) heap[contents].Drop(kHardCoded | kFresh);
}

bool UseDigest(const Run& run, Heap& heap, Invocation& call, NodeId contents) {
  const std::string_view name = call.callee->ref.name;
  if (name != "update" && name != "reset" && (name != "digest" || call.arguments.size() > 1))
    return false;
  Write(run, heap, call, contents);
  if (name == "update") return true;
  if (name == "digest") {
    Node hash =
        Derived(run, heap, {.type = "[B", .traits = kLocal, .null = Tri::kNo}, {&contents, 1});
    hash.was = 0;
    call.result = heap.Add(hash);
  }
  heap.Set(call.receiver, Key::kContents, NoBytes(heap));
  return true;
}

bool UseBuffer(const Run& run, Heap& heap, Invocation& call, NodeId contents) {
  const classfile::MemberRef& ref = call.callee->ref;
  call.result = ref.name == "array" ? contents : call.receiver;
  if (ref.name.starts_with("put")) {
    Write(run, heap, call, contents);
  } else if (ref.name == "get" && ref.descriptor.starts_with("([B")) {
    CopyContents(run, heap, call.arguments[0], contents, call.arguments.size() == 1);
  } else if (ref.name != "array") {
    call.result = kNoNode;
  }
  return call.result != kNoNode;
}

}  // namespace

void CopyContents(const Run& run, Heap& heap, NodeId array, NodeId source, bool whole) {
  const bool alone = whole || heap[array].Is(kBlank);
  const Node poured = Derived(run, heap, {}, std::array{source, alone ? source : array});
  Node& node = heap[array];
  node.Overwrite();
  node.traits |= poured.traits;
  node.was = poured.was;
  node.inputs = poured.inputs;
  if (!node.made_at) node.made_at = poured.made_at;
  heap.Erase(array, Key::kElement);
  heap.Erase(array, Key::kMark);
}

bool GatherBytes(const Run& run, Heap& heap, Invocation& call) {
  if (!run.goal.values) return false;
  const classfile::MemberRef& ref = call.callee->ref;
  if (call.kind == Invocation::Kind::kStatic)
    return (ref.owner == kBuffer || ref.owner == kDigest) && Make(heap, call);
  const NodeId contents = heap.Get(call.receiver, Key::kContents);
  if (contents == kNoNode) return false;
  if ((ref.owner == kDigest ? UseDigest : UseBuffer)(run, heap, call, contents)) return true;
  // Any other call may give out a view, through which they can be written.
  if (!call.model().Has(Does::kReads, kReceiver)) {
    heap[contents].Overwrite();
    heap.Erase(call.receiver, Key::kContents);
  }
  return false;
}

}  // namespace weft::check
