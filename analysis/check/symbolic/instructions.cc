#include "analysis/check/symbolic/instructions.h"

#include "analysis/check/symbolic/evaluator.h"
#include "analysis/check/symbolic/library/real_values.h"
#include "analysis/check/symbolic/library/text_values.h"
#include "analysis/check/symbolic/state/comparisons.h"
#include "analysis/check/symbolic/state/ownership.h"
#include "analysis/flow/dataflow.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using namespace classfile;  // The opcodes.
using Operands = std::span<const NodeId>;

bool IsFieldRead(Opcode op) { return op == kGetfield || op == kGetstatic; }

Key KeyOf(const Run& run, Place place) {
  const Opcode op = run.world.code.At(place).opcode;
  const MemberRef member = run.world.code.MemberAt(place);
  const FieldId field = run.world.graph.FieldAt(place);
  const Key::Kind kind =
      field != kNone && run.world.graph.IsMutable(field) ? Key::kField : Key::kFinal;
  // Rules read an object's fields by name, and so see none whose name is ambiguous.
  if ((op == kGetfield || op == kPutfield) && !run.world.code.HasNamesake(field))
    return {kind, member.name};
  return {kind, member.name,
          field != kNone ? field + 1 : std::hash<std::string_view>()(member.owner)};
}

class Executor {
 public:
  Executor(Run& run, State& state, Place place)
      : run_(run),
        state_(state),
        heap_(state.heap),
        place_(place),
        instruction_(run.world.code.At(place)),
        pool_(run.world.code.OwnerOf(place.method).file->pool) {}

  NodeId Compute(Operands operands) {
    const Opcode op = instruction_.opcode;
    if (op >= kAconstNull && op <= kLdc2W) return Constant();
    if (op >= kIaload && op <= kSaload) return LoadElement(operands[0], operands[1]);
    if (op >= kIastore && op <= kSastore)
      return StoreElement(operands[0], operands[1], operands[2]);
    if (op >= kIadd && op <= kDcmpg) return op == kIinc ? Increment() : Arithmetic(operands);
    switch (op) {
      case kGetstatic:
      case kGetfield:
        return LoadField(op == kGetstatic ? kStatics : operands[0]);
      case kPutstatic:
      case kPutfield:
        if (operands.size() < (op == kPutstatic ? 1 : 2)) return kNoNode;
        return op == kPutstatic ? StoreField(kStatics, operands[0])
                                : StoreField(operands[0], operands[1]);
      case kNew:
        return heap_.Add(Node::Made(pool_.ClassName(instruction_.operand)));
      case kNewarray:
        return NewArray(PrimitiveArrayType(instruction_.operand), operands[0]);
      case kAnewarray:
        return NewArray("[Ljava/lang/Object;", operands[0]);
      case kArraylength:
        return LengthOf(heap_, operands[0]);
      case kCheckcast:
        return Cast(operands[0]);
      case kInstanceof:
        return InstanceOf(operands[0]);
      case kMonitorenter:
        heap_[operands[0]].traits |= kLocked;
        return kNoNode;
      case kMonitorexit:
        heap_[operands[0]].Drop(kLocked);
        return kNoNode;
      case kJsr:
      case kJsrW:
        return heap_.Add({.low = place_.index + 1, .high = place_.index + 1, .traits = kAddress});
      default:
        return kNoNode;
    }
  }

 private:
  NodeId Constant() {
    Node node = RealAt(run_, place_).value_or(LiteralAt(run_.world.code, place_));
    node.made_at = place_;
    if (node.null == Tri::kNo) node.traits |= kHardCoded | kFresh;
    return heap_.Add(node);
  }

  NodeId Increment() {
    if (instruction_.operand >= state_.frame.locals) return kNoNode;
    const std::string_view bytes = run_.world.code[place_.method].code->BytesOf(instruction_);
    const int step =
        bytes.size() > 3 ? static_cast<int16_t>(LoadU2(&bytes[4])) : static_cast<int8_t>(bytes[2]);
    NodeId& local = state_.frame.slots[instruction_.operand];
    Node sum = Derived(run_, heap_, Sum(heap_[local], Node::Number(step)), {&local, 1});
    sum.made_at = {};
    local = heap_.Add(sum);
    return kNoNode;
  }

  static Node Calculate(Opcode op, const Node& a, const Node& b) {
    constexpr int64_t kSmall = 1 << 20;
    if (op == kIadd || op == kLadd) return Sum(a, b);
    if (op == kIsub || op == kLsub) return Sum(a, Negation(b));
    if (op == kIneg || op == kLneg) return Negation(a);
    if (op == kI2l || (op >= kI2b && op <= kI2s && a.low >= 0 && a.high < 128))
      return Node::Between(a.low, a.high);
    const bool are_truths = a.low >= 0 && a.high <= 1 && b.low >= 0 && b.high <= 1;
    if (are_truths && op == kIand) return Node::Between(a.low & b.low, a.high & b.high);
    if (are_truths && op == kIor) return Node::Between(a.low | b.low, a.high | b.high);
    const auto is_small = [](const Node& node) {
      return node.IsNumber() && node.low > -kSmall && node.low < kSmall;
    };
    if (is_small(a) && is_small(b)) {
      if (op == kImul) return Node::Number(static_cast<int32_t>(a.low * b.low));
      if (op == kLmul) return Node::Number(a.low * b.low);
      if ((op == kIdiv || op == kLdiv) && b.low != 0) return Node::Number(a.low / b.low);
      if ((op == kIrem || op == kLrem) && b.low != 0) return Node::Number(a.low % b.low);
      if (op == kIshl) return Node::Number(static_cast<int32_t>(a.low << (b.low & 31)));
      if (op == kIshr) return Node::Number(a.low >> (b.low & 31));
      if (op == kIand) return Node::Number(a.low & b.low);
      if (op == kIor) return Node::Number(a.low | b.low);
      if (op == kIxor) return Node::Number(a.low ^ b.low);
      if (op == kLcmp) return Node::Number((a.low > b.low ? 1 : 0) - (a.low < b.low ? 1 : 0));
    }
    return Node::Of("I");
  }

  NodeId Arithmetic(Operands operands) {
    // The second slot of a long is empty, and a shift's distance has one.
    const NodeId last = operands.size() > 2 ? operands[2] : operands.back();
    const Opcode op = instruction_.opcode;
    const bool unary = (op >= kIneg && op <= kDneg) || (op >= kI2l && op <= kI2s);
    const NodeId second = unary ? operands[0] : last;
    const Node a = heap_[operands[0]];
    const Node b = heap_[second];
    Node value = CalculateReal(run_.texts, op, a, b).value_or(Calculate(op, a, b));
    value = Derived(run_, heap_, value, std::array{operands[0], second});
    value.made_at = {};
    if (op < kLcmp || (!b.IsNumber() && !b.Is(kReal))) return heap_.Add(value);
    const uint64_t bound = b.IsNumber() ? b.low : int64_t{op};
    return heap_.Answer(operands[0], {Key::kAnswer, b.text, bound}, value);
  }

  NodeId NewArray(std::string_view type, NodeId length) {
    Node array = Node::Made(type);
    array.traits |= kBlank | kHardCoded;
    array.made_at = place_;
    const NodeId id = heap_.Add(array);
    heap_.Set(id, Key::kLength, length);
    return id;
  }

  NodeId LoadElement(NodeId array, NodeId index) {
    run_.Use(state_, array, true);
    if (instruction_.opcode != kAaload) {
      Node element = Derived(run_, heap_, Node::Of("I"), std::array{array, index});
      if (heap_[array].Is(kBlank)) element.Drop(kHardCoded);
      return heap_.Add(element);
    }
    const std::optional<Key> key = ElementKey(heap_[index]);
    if (key && heap_.Get(array, *key) != kNoNode) return heap_.Get(array, *key);
    // It may be any of them, under another name.
    if (!key) Escape(heap_, run_.world.rules, array);
    const NodeId element = heap_.Add({.inputs = heap_[array].inputs});
    if (key) heap_.Set(array, *key, element);
    return element;
  }

  // An initialiser of a `char[]` spells its text out in order.
  std::string_view TextAfterStore(NodeId array, const Node& index, const Node& stored) {
    const Node& node = heap_[array];
    const bool appends = instruction_.opcode == kCastore && run_.goal.values &&
                         (node.Is(kBlank) || node.HasText()) && index.IsNumber() &&
                         index.low == std::ssize(node.text) && node.text.size() < kLongestText;
    const std::optional<std::string> letter = appends ? TextOf(stored, "C") : std::nullopt;
    return letter ? run_.texts.Keep(std::string(node.text) + *letter) : std::string_view();
  }

  NodeId StoreElement(NodeId array, NodeId index, NodeId value) {
    run_.Use(state_, value, false);
    const Node stored = heap_[value];
    Node& node = heap_[array];
    const bool constant = node.Is(kHardCoded) && stored.Is(kHardCoded);
    node.text = TextAfterStore(array, heap_[index], stored);
    node.Drop(kBlank | (constant ? 0 : kHardCoded | kFresh));
    node.was |= stored.was;
    node.inputs |= stored.inputs;
    if (instruction_.opcode != kAastore) return kNoNode;
    const std::optional<Key> key = ElementKey(heap_[index]);
    constexpr int64_t kMostElements = 32;
    const bool followed = key && heap_[index].low < kMostElements;
    if (!followed || !node.Is(kLocal)) Release(heap_, value);
    if (followed) heap_.Set(array, *key, value);
    if (!key) {
      Release(heap_, array);
      heap_.Erase(array, Key::kElement);
    }
    return kNoNode;
  }

  NodeId LoadField(NodeId owner) {
    run_.Use(state_, owner, true);
    const Key key = KeyOf(run_, place_);
    if (const NodeId known = heap_.Get(owner, key)) return known;
    const MemberRef member = pool_.Member(instruction_.operand);
    const FieldId field = run_.world.graph.FieldAt(place_);
    // An assertion states what its author knows.
    if (member.name == "$assertionsDisabled") return heap_.Add(Node::Number(0));
    Node value = Node::Of(member.descriptor);
    if (field != kNone) {
      if (run_.goal.values && !run_.goal.fields.contains(field)) value.inputs = run_.InputOf(field);
      if (run_.world.graph.IsConcurrent(field)) value.was = run_.world.rules.WasBit(kConcurrent);
      // Of all that the field is given, a named constant holds one.
      if (heap_[owner].Is(kEnum)) value.inputs |= heap_[owner].inputs;
      if (const std::string_view type = run_.world.graph.ClassIn(field); !type.empty()) {
        value.type = type;
        value.traits |= kExact;
      }
    }
    if (owner == kStatics && key.kind() == Key::kFinal &&
        ClassNameOf(member.descriptor) == member.owner) {
      value.text = member.name;
      value.traits |= kEnum;
      value.null = Tri::kNo;
    }
    const NodeId id = heap_.Add(value);
    heap_.Set(owner, key, id);
    return id;
  }

  NodeId StoreField(NodeId owner, NodeId value) {
    run_.Use(state_, value, false);
    if (!heap_[owner].Is(kLocal)) Release(heap_, value);
    heap_.Set(owner, KeyOf(run_, place_), value);
    heap_.Erase(owner, Key::kAnswer);
    // The value is read at the root's end, since it may be filled after it is stored.
    if (run_.goal.watched != kNone && run_.world.graph.FieldAt(place_) == run_.goal.watched &&
        run_.Counts()) {
      const Place context = run_.frames.size() > 1 ? run_.frames[1].call : place_;
      heap_.Set(kStatics, {Key::kCaptured, context.index}, value);
    }
    return kNoNode;
  }

  NodeId Cast(NodeId value) {
    const std::string_view type = pool_.ClassName(instruction_.operand);
    Node& node = heap_[value];
    if (!node.Is(kExact) && !run_.world.code.hierarchy().IsSubtype(node.type, type))
      node.type = type;
    return value;
  }

  NodeId InstanceOf(NodeId value) {
    const std::string_view type = pool_.ClassName(instruction_.operand);
    const Node node = heap_[value];
    const Hierarchy& hierarchy = run_.world.code.hierarchy();
    const bool is_one = hierarchy.IsSubtype(node.type, type);
    if (node.null == Tri::kYes || (!is_one && node.Is(kExact) && hierarchy.IsComplete(node.type)))
      return heap_.Add(Node::Number(0));
    if (is_one && (node.null == Tri::kNo || heap_.Erase(value, Key::kPending) == 0))
      return heap_.Add(Node::Number(1));
    // Whoever tests an object's class may go on to use it in ways that we would miss.
    heap_.Erase(value, Key::kPending);
    if (!IsJdk(type)) Release(heap_, value);
    const Key key(Key::kInstanceOf, type);
    if (heap_.Get(value, key) == kNoNode)
      heap_.Set(value, key, heap_.Add(Node::Truth(Tri::kMaybe)));
    return heap_.Get(value, key);
  }

  Run& run_;
  State& state_;
  Heap& heap_;
  const Place place_;
  const Instruction& instruction_;
  const ConstantPool& pool_;
};

// The value that leads to a switch's target at `edge`, after its default.
int32_t CaseOf(const Code& code, const Instruction& instruction, int edge) {
  const char* table = &code.bytecode[instruction.offset + 1 + SwitchPadding(instruction.offset)];
  return static_cast<int32_t>(instruction.opcode == kTableswitch ? LoadU4(table + 4) + edge - 1
                                                                 : LoadU4(table + 8 * edge));
}

bool AssumeCase(const Code& code, const Instruction& instruction, int edge, State& state) {
  Heap& heap = state.heap;
  const NodeId value = state.Peek(0);
  if (edge > 0)
    return AssumeEqual(heap, value, heap.Add(Node::Number(CaseOf(code, instruction, edge))), true);
  for (int other = 1;
       heap[value].IsNumber() && other < std::ssize(code.switches[instruction.operand]); ++other) {
    if (CaseOf(code, instruction, other) == heap[value].low) return false;
  }
  return true;
}

}  // namespace

Node LiteralAt(const Codebase& code, Place place) {
  const Instruction& instruction = code.At(place);
  const ConstantPool& pool = code.OwnerOf(place.method).file->pool;
  const Opcode op = instruction.opcode;
  const std::string_view bytes = code[place.method].code->BytesOf(instruction);
  if (op == kAconstNull) return Node::Null();
  if (op <= kLconst1) return Node::Number(op <= kIconst5 ? op - kIconst0 : op - kLconst0);
  if (op == kBipush) return Node::Number(static_cast<int8_t>(bytes[1]));
  if (op == kSipush) return Node::Number(static_cast<int16_t>(LoadU2(&bytes[1])));
  const Tag tag = op >= kLdc ? pool.TagAt(instruction.operand) : Tag::kDouble;
  if (tag == Tag::kInteger || tag == Tag::kLong)
    return Node::Number(pool.Integer(instruction.operand));
  if (tag != Tag::kString) return {.null = Tri::kNo};
  Node text = Node::Text(pool.String(instruction.operand));
  text.type = kString;
  return text;
}

Node Derived(const Run& run, const Heap& heap, Node value, std::span<const NodeId> sources) {
  bool constant = !sources.empty();
  const uint16_t clock = run.goal.values ? run.world.rules.WasBit(kClock) : 0;
  bool only_time = true;
  for (const NodeId id : sources) {
    const Node& source = heap[id];
    constant &= source.Is(kHardCoded);
    only_time &= source.Is(kHardCoded) || (source.was & clock) != 0;
    value.inputs |= source.inputs;
    value.was |= source.was;
    if (run.goal.values) value.was |= run.world.rules.WasBit(source.type);
    if (!value.made_at) value.made_at = source.made_at;
  }
  if (constant) value.traits |= kHardCoded | kFresh;
  // Mixed with something unknown, the time is no longer all that one has to guess.
  if (!only_time) value.was &= ~clock;
  return value;
}

bool Execute(Run& run, State& state, Place place) {
  const ConstantPool& pool = run.world.code.OwnerOf(place.method).file->pool;
  const bool valid = classfile::Execute(
      run.world.code.At(place), pool, state.frame,
      [&](Operands operands) { return Executor(run, state, place).Compute(operands); });
  state.heap[kNoNode] = {};
  return valid;
}

std::vector<State> SplitOnField(Run& run, const State& state, Place place) {
  const Opcode op = run.world.code.At(place).opcode;
  if (run.goal.fields.empty() || !IsFieldRead(op) || (op == kGetfield && state.frame.Depth() == 0))
    return {};
  const auto values = run.goal.fields.find(run.world.graph.FieldAt(place));
  const NodeId owner = op == kGetstatic ? kStatics : state.Peek(0);
  const Key key = KeyOf(run, place);
  if (values == run.goal.fields.end() || state.heap.Get(owner, key) != kNoNode) return {};
  std::vector<State> states;
  for (const Stored& stored : values->second) {
    Heap& heap = states.emplace_back(state).heap;
    heap.Set(owner, key, heap.Graft(stored.heap, stored.node, [](const Edge&) { return true; }));
  }
  return states;
}

bool AssumeEdge(const Code& code, size_t index, int edge, State& state) {
  const Instruction& instruction = code.instructions[index];
  if (IsSwitch(instruction.opcode)) return AssumeCase(code, instruction, edge, state);
  if (!IsConditional(instruction.opcode)) return true;
  const Opcode op = edge == Fixpoint::kOnward ? Negated(instruction.opcode) : instruction.opcode;
  Heap& heap = state.heap;
  if (op == kIfnull || op == kIfnonnull) return AssumeNull(heap, state.Peek(0), op == kIfnull);
  const NodeId a = state.Peek(op >= kIfIcmpeq ? 1 : 0);
  const NodeId b = op >= kIfIcmpeq ? state.Peek(0) : heap.Add(Node::Number(0));
  // They come in sixes: eq, ne, lt, ge, gt, le.
  const int test = (op - kIfeq) % 6;
  if (test < 2) return AssumeEqual(heap, a, b, test == 0);
  return test < 4 ? AssumeLess(heap, a, b, test == 2) : AssumeLess(heap, b, a, test == 4);
}

}  // namespace weft::check
