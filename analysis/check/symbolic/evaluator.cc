#include "analysis/check/symbolic/evaluator.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "analysis/check/symbolic/state/comparisons.h"
#include "classfile/descriptor.h"
#include "specs/glob.h"

namespace weft::check {
namespace {

using guards::Expr;
using Op = Expr::Op;

constexpr std::string_view kWeakRandom = "java/util/Random";

Tri And(Tri a, Tri b) { return a == Tri::kYes || b == Tri::kNo ? b : a; }
Tri Or(Tri a, Tri b) { return a == Tri::kNo || b == Tri::kYes ? b : a; }

Node NumberOf(double value) {
  constexpr double kLargest = 0x1p62;
  if (!(std::abs(value) < kLargest)) return {};
  return Node::Between(static_cast<int64_t>(std::floor(value)),
                       static_cast<int64_t>(std::ceil(value)));
}

// In a guard's glob, a dot is a character like any other.
bool IsLike(std::string_view text, std::string_view glob) {
  const auto plain = [](std::string_view any) { return absl::StrReplaceAll(any, {{".", "\1"}}); };
  return GlobMatches(plain(glob), plain(text), true);
}

// For a text of which only the start is known.
Tri StartsLike(std::string_view prefix, std::string_view glob) {
  if (glob.ends_with('*') && IsLike(prefix, glob)) return Tri::kYes;
  const size_t common = std::min({prefix.size(), glob.find_first_of("*?"), glob.size()});
  return absl::EqualsIgnoreCase(prefix.substr(0, common), glob.substr(0, common)) ? Tri::kMaybe
                                                                                  : Tri::kNo;
}

}  // namespace

std::optional<Key> ElementKey(const Node& index) {
  if (index.IsNumber()) return Key(Key::kElement, index.low);
  return index.HasText() ? std::optional(Key(Key::kElement, index.text)) : std::nullopt;
}

bool Evaluator::IsLink(const Expr& expr) const {
  return expr.op == Op::kFlag &&
         world_.rules[bindings.rule].flags[expr.index].type == guards::Flag::Type::kLink;
}

NodeId Evaluator::RecordOf(const Expr& expr) {
  if (IsLink(expr)) return Flag(expr);
  const Inputs before = inputs;
  const NodeId record = heap_.Get(Value(expr), {Key::kRecord, bindings.rule});
  inputs = before;
  return record;
}

NodeId Evaluator::Read(NodeId id) {
  inputs |= heap_[id].inputs;
  if (constant == kNoNode && heap_[id].Is(kHardCoded)) constant = id;
  return id;
}

NodeId Evaluator::Flag(const Expr& flag) {
  const NodeId record = flag.operands.empty() ? bindings.record : RecordOf(flag.operands[0]);
  const NodeId value = heap_.Get(record, Key::Flag(bindings.rule, flag.index));
  // The writers of the field that holds the receiver may tell.
  if (record == kNoNode && world_.rules[bindings.rule].flags[flag.index].set_once)
    inputs |= heap_[bindings.receiver].inputs & ~kParameters;
  return value == kNoNode && heap_[record].Is(kVague) ? heap_.Add({.traits = kVague}) : value;
}

NodeId Evaluator::Text(const Expr& expr) {
  Node node = heap_[Value(expr.operands[0])];
  if (node.HasText() && expr.op == Op::kPart) {
    const std::vector<std::string_view> parts = absl::StrSplit(node.text, expr.text);
    node.text = Node::Text(expr.index < std::ssize(parts) ? parts[expr.index] : "").text;
  } else if (node.HasPrefix() && expr.op == Op::kPart) {
    const std::vector<std::string_view> parts = absl::StrSplit(node.text, expr.text);
    if (expr.index + 1 != std::ssize(parts)) node.Drop(kPrefix);
    node.text =
        expr.index < std::ssize(parts) ? Node::Text(parts[expr.index]).text : std::string_view();
  } else if (node.HasText() || node.HasPrefix()) {
    node.text = texts_.Keep(expr.op == Op::kLowerCase ? absl::AsciiStrToLower(node.text)
                                                      : absl::AsciiStrToUpper(node.text));
  }
  return heap_.Add(node);
}

NodeId Evaluator::Arithmetic(const Expr& expr) {
  const Node a = heap_[Value(expr.operands[0])];
  const Node b = heap_[Value(expr.operands[1])];
  if (expr.op == Op::kAdd || expr.op == Op::kSubtract)
    return heap_.Add(Sum(a, expr.op == Op::kAdd ? b : Negation(b)));
  if (!a.IsNumber() || !b.IsNumber()) return kNoNode;
  const auto x = static_cast<double>(a.low);
  const auto y = static_cast<double>(b.low);
  if (expr.op == Op::kMultiply) return heap_.Add(NumberOf(x * y));
  if (y == 0) return kNoNode;
  const double rest = std::fmod(x, y);
  if (expr.op == Op::kRemainder) return heap_.Add(NumberOf(rest));
  return heap_.Add(NumberOf((expr.index == 1 ? x - rest : x) / y));
}

NodeId Evaluator::Value(const Expr& expr) {
  switch (expr.op) {
    case Op::kUnknown:
      return kNoNode;
    case Op::kNull:
      return heap_.Add(Node::Null());
    case Op::kNumber:
      return heap_.Add(NumberOf(expr.number));
    case Op::kText:
      return heap_.Add(Node::Text(texts_.Keep(classfile::ToModifiedUtf8(expr.text))));
    case Op::kThis:
      return bindings.receiver;
    case Op::kArgument:
      return Read(expr.index < std::ssize(bindings.arguments) ? bindings.arguments[expr.index]
                                                              : kNoNode);
    case Op::kResult:
      return bindings.result;
    case Op::kFlag:
      return Read(Flag(expr));
    case Op::kField: {
      const NodeId owner = Value(expr.operands[0]);
      return Read(std::max(heap_.Get(owner, {Key::kField, expr.text}),
                           heap_.Get(owner, {Key::kFinal, expr.text})));
    }
    case Op::kChoose: {
      const Tri condition = Truth(expr.operands[0]);
      return condition == Tri::kMaybe ? kNoNode
                                      : Value(expr.operands[condition == Tri::kYes ? 1 : 2]);
    }
    case Op::kOrElse: {
      const NodeId first = Value(expr.operands[0]);
      return first != kNoNode ? first : Value(expr.operands[1]);
    }
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kRemainder:
      return Arithmetic(expr);
    case Op::kLowerCase:
    case Op::kUpperCase:
    case Op::kPart:
      return Text(expr);
    case Op::kLength:
      return Read(KnownLength(heap_, Value(expr.operands[0])));
    default: {
      const Tri truth = Truth(expr);
      return truth == Tri::kMaybe ? kNoNode : heap_.Add(Node::Truth(truth));
    }
  }
}

Tri Evaluator::Among(NodeId value, const Expr& expr) {
  Tri found = Tri::kNo;
  for (const Expr& choice : std::span(expr.operands).subspan(1)) {
    const NodeId other = Value(choice);
    const bool any_case = expr.op != Op::kEqual && expr.index == 1 && heap_[value].HasText() &&
                          heap_[other].HasText();
    found = Or(found, any_case ? TriOf(absl::EqualsIgnoreCase(heap_[value].text, heap_[other].text))
                               : AreEqual(heap_, value, other));
    if (found == Tri::kYes) break;
  }
  return found;
}

Tri Evaluator::Elements(const Expr& expr) {
  constexpr int64_t kLongest = 256;
  const NodeId array = Value(expr.operands[0]);
  const Node length = heap_[KnownLength(heap_, array)];
  if (!length.IsNumber() || length.low > kLongest) return Tri::kMaybe;
  Tri outcome = TriOf(expr.op == Op::kAllIn);
  for (int64_t i = 0; i < length.low; ++i) {
    const Tri found = Among(Read(heap_.Get(array, Key(Key::kElement, i))), expr);
    outcome = expr.op == Op::kAllIn ? And(outcome, found) : Or(outcome, found);
  }
  return outcome;
}

Tri Evaluator::TestText(const Expr& expr) {
  const NodeId whole = Value(expr.operands[0]);
  const Node a = heap_[whole];
  const Node b = expr.op == Op::kMatches ? Node::Text(expr.text) : heap_[Value(expr.operands[1])];
  if (a.null == Tri::kYes || b.null == Tri::kYes) return Tri::kNo;
  if (const auto key = ElementKey(b);
      key && expr.op == Op::kContains && heap_.Get(whole, *key) != kNoNode)
    return Tri::kYes;
  if (a.HasPrefix() && expr.op == Op::kMatches) return StartsLike(a.text, b.text);
  if (!a.HasText() || !b.HasText()) return Tri::kMaybe;
  if (expr.op == Op::kMatches) return TriOf(IsLike(a.text, b.text));
  if (expr.op == Op::kContains) return TriOf(absl::StrContains(a.text, b.text));
  return TriOf(expr.op == Op::kStartsWith ? a.text.starts_with(b.text) : a.text.ends_with(b.text));
}

Tri Evaluator::InstanceOf(NodeId id, std::string_view type) const {
  const Node& node = heap_[id];
  const Hierarchy& hierarchy = world_.code.hierarchy();
  if (node.null == Tri::kYes) return Tri::kNo;
  if (hierarchy.IsSubtype(node.type, type)) return Tri::kYes;
  if (node.Is(kExact) && (IsJdk(node.type) || hierarchy.IsComplete(node.type))) return Tri::kNo;
  return heap_[heap_.Get(id, {Key::kInstanceOf, type})].AsTruth();
}

Tri Evaluator::Marked(NodeId id, const Expr& expr) {
  const NodeId mark = heap_.Get(id, {Key::kMark, expr.text});
  if (mark == kNoNode) {
    const Node& node = heap_[id];
    // An array that we saw computed from a weak generator or the time came from no rule's call.
    const uint16_t weak = world_.rules.WasBit(kWeakRandom) | world_.rules.WasBit(kClock);
    const bool known = node.Is(kFresh) || (node.IsArray() && (node.was & weak) != 0);
    return known && !node.Is(kVague) ? Tri::kNo : Tri::kMaybe;
  }
  const Node own = heap_[mark];
  const Node wanted = heap_[expr.operands.size() > 1 ? Value(expr.operands[1]) : kNoNode];
  if (!own.HasText() || !wanted.HasText()) return Not(own.null);
  return And(Not(own.null), TriOf(absl::EqualsIgnoreCase(own.text, wanted.text)));
}

Tri Evaluator::TestObject(const Expr& expr) {
  const NodeId id = Value(expr.operands[0]);
  const Node node = heap_[id];
  if (expr.op == Op::kInstanceOf) return InstanceOf(id, expr.text);
  if (id == kNoNode || node.null == Tri::kYes) return Tri::kMaybe;
  if (expr.op == Op::kMarked) return Marked(id, expr);
  if (expr.op == Op::kHoldsLock) {
    guessed |= !node.Is(kLocked | kLocal);
    return TriOf(node.Is(kLocked));
  }
  secret = true;
  // An array that a loop was to fill is still blank on the path where it is empty.
  if (node.Is(kBlank) && heap_[KnownLength(heap_, id)].high <= 0) return Tri::kMaybe;
  const bool holds =
      expr.op == Op::kHardCoded ? node.Is(kHardCoded)
      : expr.op == Op::kAllZero
          ? node.Is(kBlank) && heap_[KnownLength(heap_, id)].low > 0
          : node.type == expr.text || (node.was & world_.rules.WasBit(expr.text)) != 0;
  return holds ? Tri::kYes : Tri::kMaybe;
}

// Besides the calling method's own questions, those count that any code asked on this path.
Tri Evaluator::Asked(const Expr& expr) {
  if (facts_(expr)) return Tri::kYes;
  if (expr.op == Op::kCaught || expr.index == 1) return Tri::kNo;
  const NodeId asked = heap_.Viewed(bindings.receiver);
  for (const Expr& name : expr.operands) {
    if (heap_.Get(asked, {Key::kAsked, name.text}) != kNoNode) return Tri::kYes;
  }
  if (heap_[heap_.Get(asked, Key::kLength)].low > 0) return Tri::kYes;
  return heap_[asked].Is(kVague) ? Tri::kMaybe : Tri::kNo;
}

Tri Evaluator::Truth(const Expr& expr) {
  switch (expr.op) {
    case Op::kBool:
      return TriOf(expr.number != 0);
    case Op::kNot:
      return Not(Truth(expr.operands[0]));
    case Op::kAnd:
    case Op::kOr: {
      const Tri decisive = TriOf(expr.op == Op::kOr);
      Tri outcome = Not(decisive);
      for (size_t i = 0; i < expr.operands.size() && outcome != decisive; ++i) {
        outcome = (expr.op == Op::kAnd ? And : Or)(outcome, Truth(expr.operands[i]));
      }
      return outcome;
    }
    case Op::kEqual:
    case Op::kIn:
      return Among(Value(expr.operands[0]), expr);
    case Op::kLess:
    case Op::kLessOrEqual: {
      const NodeId a = Value(expr.operands[0]);
      const NodeId b = Value(expr.operands[1]);
      return expr.op == Op::kLess ? IsLess(heap_, a, b) : Not(IsLess(heap_, b, a));
    }
    case Op::kStartsWith:
    case Op::kEndsWith:
    case Op::kContains:
    case Op::kMatches:
      return TestText(expr);
    case Op::kAllIn:
    case Op::kAnyIn:
      return Elements(expr);
    case Op::kAllZero:
    case Op::kInstanceOf:
    case Op::kHoldsLock:
    case Op::kMarked:
    case Op::kHardCoded:
    case Op::kWasType:
      return TestObject(expr);
    case Op::kCaught:
    case Op::kAsked:
      return Asked(expr);
    case Op::kPredicate:
      return Tri::kMaybe;
    default:
      return heap_[Value(expr)].AsTruth();
  }
}

bool Evaluator::Assume(const Expr& condition, bool holds) {
  const std::vector<Expr>& operands = condition.operands;
  switch (condition.op) {
    case Op::kResult:
      return AssumeTrue(heap_, bindings.result, holds);
    case Op::kNot:
      return Assume(operands[0], !holds);
    case Op::kAnd:
    case Op::kOr:
      return std::ranges::all_of(operands, [&](const Expr& operand) {
        return Truth(operand) != Tri::kMaybe || Assume(operand, holds);
      });
    case Op::kEqual:
    case Op::kLess:
    case Op::kLessOrEqual: {
      const NodeId a = Value(operands[0]);
      const NodeId b = Value(operands[1]);
      if (condition.op == Op::kEqual) return AssumeEqual(heap_, a, b, holds);
      return condition.op == Op::kLess ? AssumeLess(heap_, a, b, holds)
                                       : AssumeLess(heap_, b, a, !holds);
    }
    default:
      return true;
  }
}

}  // namespace weft::check
