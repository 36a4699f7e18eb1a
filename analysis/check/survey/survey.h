#ifndef WEFT_ANALYSIS_CHECK_SURVEY_SURVEY_H_
#define WEFT_ANALYSIS_CHECK_SURVEY_SURVEY_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "analysis/check/rules/call_graph.h"
#include "analysis/check/survey/values.h"

namespace weft::check {

// A value of one method.
struct Made {
  auto operator<=>(const Made&) const = default;

  MethodId method = kNone;
  Def def = 0;
};

// One operand of a call, or of the method that a lambda is made of.
struct Operand {
  Place place;
  const Callee& callee;
  size_t number;
};

inline bool ReadsField(classfile::Opcode op) {
  return op == classfile::kGetfield || op == classfile::kGetstatic;
}
inline bool WritesField(classfile::Opcode op) {
  return op == classfile::kPutfield || op == classfile::kPutstatic;
}

// The program as the searches for leaks see it: values, and where they go. For one thread.
class Survey {
 public:
  explicit Survey(const World& world) : code(world.code), graph(world.graph), rules(world.rules) {}

  // Work is counted in instructions looked at. Past the budget every answer is empty, so nothing
  // that was concluded since `Refill` may be trusted.
  bool Spend(size_t work) const { return (budget_ -= static_cast<int64_t>(work)) > 0; }
  bool exhausted() const { return budget_ <= 0; }
  void Refill() { budget_ = kBudget; }

  const Values& ValuesOf(MethodId method);
  // `kNop` for one of the method's operands.
  classfile::Opcode OpcodeOf(Made made) const;
  // Null unless the instruction is a call or makes a lambda.
  const Callee* CalleeAt(Place place) const;
  std::optional<Made> SourceOf(Place place, size_t operand);
  // What a call gives or constructs.
  std::optional<Made> ResultOf(Place call);
  // The call that gave or constructed the value, or none.
  Place MakerOf(Made made);
  // The field that it was read from, also by a getter or an accessor; or `kNone`.
  FieldId FieldOf(Made made);
  // Its class, or the one that it is declared as or cast to. Empty if that is not known.
  std::string_view TypeOf(Made made) const;
  // `Cart.items`, for the field that an instruction accesses.
  std::string FieldName(Place access) const;

  // Calls `visit(place, callee)` for each call of the method, and each lambda that it makes.
  void ForEachCall(MethodId method, absl::FunctionRef<void(Place, const Callee&)> visit) const;
  std::vector<Place> StoresTo(FieldId field) const { return Accesses(field, true); }
  // The methods with code that a call may run. Empty if there are none, or more than `most`.
  std::vector<MethodId> TargetsOf(Place call, size_t most) const;
  // The methods of its class, of that one's superclasses, and of the classes nested in it.
  std::vector<MethodId> RelativesOf(MethodId method) const;
  // The methods `from`, and what they call, up to `depth` calls away.
  std::vector<MethodId> Reached(std::vector<MethodId> from, int depth) const;

  enum class Next : uint8_t { kDone, kFollowResult, kGiveUp };
  using Visitor = absl::FunctionRef<Next(const Operand&)>;
  // Follows a value through locals, fields, results, lambdas and the methods whose bytecode is at
  // hand, and shows `visit` each other call that it is an operand of. Returns false if the value
  // goes out of sight, or `visit` gives up.
  bool Follow(Made made, Visitor visit);
  // The same for all that the field ever holds.
  bool Follow(FieldId field, Visitor visit);

  const Codebase& code;
  const CallGraph& graph;
  const RuleBook& rules;

 private:
  class Walk;

  static constexpr int64_t kBudget = 20'000'000;

  std::vector<Place> Accesses(FieldId field, bool writes) const;

  mutable int64_t budget_ = kBudget;
  std::map<MethodId, Values> values_;
};

// The operand of a lambda's body that stands for the one which the `invokedynamic` captures.
size_t OperandOfBody(const Callee& body, size_t captured);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SURVEY_SURVEY_H_
