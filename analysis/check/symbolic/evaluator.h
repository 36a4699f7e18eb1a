#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_EVALUATOR_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_EVALUATOR_H_

#include <span>

#include "absl/functional/function_ref.h"
#include "analysis/check/symbolic/run.h"

namespace weft::check {

// The key of an array's element or a map's value, if `index` is a constant.
std::optional<Key> ElementKey(const Node& index);

// Evaluates a rule's expressions on what is known of one call.
class Evaluator {
 public:
  struct Bindings {
    RuleId rule = 0;
    NodeId receiver = kNoNode;
    std::span<const NodeId> arguments;
    NodeId result = kNoNode;
    NodeId record = kNoNode;  // The subject's flags.
  };
  // Decides a `kCaught` or a `kAsked`, as the calling method would.
  using Facts = absl::FunctionRef<bool(const guards::Expr&)>;

  Evaluator(Heap& heap, const World& world, Texts& texts, Bindings bindings, Facts facts)
      : bindings(bindings), heap_(heap), world_(world), texts_(texts), facts_(facts) {}

  Tri Truth(const guards::Expr& expr);
  // `kNoNode` where nothing is known. A link's value is the flags that it leads to.
  NodeId Value(const guards::Expr& expr);
  // The flags of an object or a link, or `kNoNode`.
  NodeId RecordOf(const guards::Expr& expr);
  // Adds what follows from the condition's outcome. False if that is impossible.
  bool Assume(const guards::Expr& condition, bool holds);
  bool IsLink(const guards::Expr& expr) const;

  Bindings bindings;
  // Of all that was evaluated so far:
  Inputs inputs = 0;
  NodeId constant = kNoNode;  // The first hard-coded value.
  bool secret = false;        // Whether it was asked if a value is hard-coded.
  bool guessed = false;       // Whether it took a lock not to be held by the root's callers.

 private:
  NodeId Read(NodeId id);
  NodeId Flag(const guards::Expr& flag);
  NodeId Text(const guards::Expr& expr);
  NodeId Arithmetic(const guards::Expr& expr);
  Tri Among(NodeId value, const guards::Expr& expr);
  Tri Elements(const guards::Expr& expr);
  Tri TestText(const guards::Expr& expr);
  Tri TestObject(const guards::Expr& expr);
  Tri InstanceOf(NodeId id, std::string_view type) const;
  Tri Marked(NodeId id, const guards::Expr& expr);
  Tri Asked(const guards::Expr& expr);

  Heap& heap_;
  const World& world_;
  Texts& texts_;
  Facts facts_;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_EVALUATOR_H_
