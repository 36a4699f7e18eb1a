#ifndef WEFT_ANALYSIS_CHECK_RULES_CALL_GRAPH_H_
#define WEFT_ANALYSIS_CHECK_RULES_CALL_GRAPH_H_

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "analysis/check/program/codebase.h"
#include "analysis/check/rules/rule_book.h"
#include "specs/models/models.h"

namespace weft::check {

// What a method constant, or an `invokedynamic` that makes a lambda, refers to.
struct Callee {
  enum class Home : uint8_t { kJdk, kCodebase, kMissing };

  const Model& model() const {
    static constexpr Model kUnknown;
    return modelled != nullptr ? *modelled : kUnknown;
  }
  Model ModelOrGuess() const { return model().known() ? model() : GuessOf(ref); }
  // Whether the model speaks for the code that runs, and not only for a method that it overrides.
  bool IsModelled() const { return model().known() && (declared == kNone || model().from_spec); }

  classfile::MemberRef ref;
  std::unique_ptr<const Model> modelled;
  uint8_t handle_kind = 0;  // Of a lambda's body.
  Home home = Home::kMissing;
  MethodId declared = kNone;
  std::vector<Match> matches;
  std::vector<RuleId> births;  // Of a constructor.
  RuleSet handles;             // The rules that are about its parameters' types.
  RuleSet yields;              // Likewise of its result, or of what it constructs.
};

// The class that it constructs, or is declared to return.
std::string_view ClassMadeBy(const classfile::MemberRef& callee);

// The class of what a method of `Collections` returns, if that is a synchronized wrapper.
std::string_view SynchronizedClassOf(const classfile::MemberRef& callee);

// What one method has to do with the rules.
struct Interest {
  RuleSet events;       // It has their events or births.
  RuleSet near;         // So has it, or a method at most two calls away.
  RuleSet active;       // Its analysis can lead to a finding of theirs.
  bool values = false;  // Some check depends on what arguments hold.
};

// Who calls what and touches which field, and where the rules come in.
class CallGraph {
 public:
  CallGraph(const Codebase& code, const RuleBook& rules, const Models& models);

  const Models& models() const { return models_; }

  // For an instruction that is a call. Null for an `invokedynamic` that makes no lambda.
  const Callee* CalleeAt(Place place) const;
  // For a field access. `kNone` if the field is not in the codebase.
  FieldId FieldAt(Place place) const;

  const Interest& InterestOf(MethodId method) const { return interests_[method]; }
  // The inputs' methods that call it, or a method that it overrides, or make a lambda of it.
  std::vector<MethodId> CallersOf(MethodId method) const;
  std::span<const MethodId> WritersOf(FieldId field) const { return writers_[field]; }
  std::span<const MethodId> ReadersOf(FieldId field) const { return readers_[field]; }
  // Whether a method other than an initialiser writes it.
  bool IsMutable(FieldId field) const;
  // The class of every object that is stored in it, or empty.
  std::string_view ClassIn(FieldId field) const { return classes_in_[field].value_or(""); }
  // Whether some writer gives it a collection that may change while it is iterated, or one of a
  // missing class, or a view of one.
  bool IsConcurrent(FieldId field) const { return concurrent_[field]; }
  // The `invokedynamic`s that make lambdas of one of the codebase's own interfaces, by its method.
  std::span<const Place> LambdasOf(MethodId method) const;
  // The classes that the inputs call, and that neither the codebase nor the JDK has.
  std::set<std::string_view> MissingClasses() const;

 private:
  struct Constants {
    std::vector<uint32_t> meaning;  // By constant: a position in `callees`, a field or `kNone`.
    std::vector<Callee> callees;
  };

  void Resolve(uint32_t owner);
  Callee Describe(const classfile::MemberRef& ref) const;
  void Link(MethodId method);
  void NoteStore(Place place, FieldId field);
  bool GivesConcurrent(Place last) const;
  void Spread();

  const Codebase& code_;
  const RuleBook& rules_;
  const Models& models_;
  std::vector<Constants> constants_;
  std::vector<Interest> interests_;
  std::vector<std::vector<const Callee*>> calls_;  // Those that lead into the codebase.
  std::vector<std::vector<MethodId>> callers_;
  std::vector<std::vector<MethodId>> writers_;
  std::vector<std::vector<MethodId>> readers_;
  std::vector<std::optional<std::string_view>> classes_in_;
  std::vector<bool> concurrent_;
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, std::vector<Place>> lambdas_;
};

// What all parts of the checker share.
struct World {
  const Codebase& code;
  const RuleBook& rules;
  const CallGraph& graph;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_RULES_CALL_GRAPH_H_
