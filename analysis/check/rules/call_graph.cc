#include "analysis/check/rules/call_graph.h"

#include <algorithm>

#include "analysis/sites/site_finder.h"
#include "base/parallel_for.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using classfile::Tag;

void AddOnce(std::vector<MethodId>& list, MethodId method) {
  if (list.empty() || list.back() != method) list.push_back(method);
}

// The method that a call site's lambdas run, or one without a name.
classfile::MethodHandleRef LambdaBody(const ClassInfo& owner, uint16_t constant) {
  const classfile::ConstantPool& pool = owner.file->pool;
  if (pool.BootstrapOf(constant) >= owner.bootstraps.size()) return {};
  const classfile::BootstrapMethod& bootstrap = owner.bootstraps[pool.BootstrapOf(constant)];
  const bool is_lambda = pool.MethodHandle(bootstrap.handle).member.owner == kLambdaFactory;
  if (!is_lambda || bootstrap.arguments.size() < 2) return {};
  return pool.MethodHandle(bootstrap.arguments[1]);
}

}  // namespace

std::string_view ClassMadeBy(const classfile::MemberRef& callee) {
  return callee.name == guards::kConstructor
             ? callee.owner
             : classfile::ClassNameOf(classfile::ShapeOf(callee.descriptor).result);
}

std::string_view SynchronizedClassOf(const classfile::MemberRef& callee) {
  if (callee.owner != "java/util/Collections" || !callee.name.starts_with("synchronized"))
    return "";
  return callee.name.ends_with("Map") ? "java/util/Collections$SynchronizedMap"
                                      : "java/util/Collections$SynchronizedCollection";
}

CallGraph::CallGraph(const Codebase& code, const RuleBook& rules, const Models& models)
    : code_(code),
      rules_(rules),
      models_(models),
      constants_(code.classes().size()),
      interests_(code.methods().size()),
      calls_(code.methods().size()),
      callers_(code.methods().size()),
      writers_(code.field_count()),
      readers_(code.field_count()),
      classes_in_(code.field_count()),
      concurrent_(code.field_count()) {
  ParallelFor(constants_.size(), [&](size_t owner) { Resolve(owner); });
  for (MethodId method = 0; method < interests_.size(); ++method) Link(method);
  Spread();
}

void CallGraph::Resolve(uint32_t owner) {
  const ClassInfo& info = code_.classes()[owner];
  const classfile::ConstantPool& pool = info.file->pool;
  Constants& constants = constants_[owner];
  constants.meaning.assign(pool.size(), kNone);
  for (uint32_t index = 1; index < pool.size(); ++index) {
    const Tag tag = pool.TagAt(index);
    if (tag == Tag::kField) constants.meaning[index] = code_.FindField(pool.Member(index));
    if (tag != Tag::kMethod && tag != Tag::kInterfaceMethod && tag != Tag::kInvokeDynamic) continue;
    const auto [kind, ref] = tag == Tag::kInvokeDynamic
                                 ? LambdaBody(info, index)
                                 : classfile::MethodHandleRef{0, pool.Member(index)};
    if (ref.name.empty()) continue;
    constants.meaning[index] = constants.callees.size();
    constants.callees.emplace_back(Describe(ref)).handle_kind = kind;
  }
}

Callee CallGraph::Describe(const classfile::MemberRef& ref) const {
  Callee callee = {.ref = ref, .matches = rules_.MatchesOf(ref)};
  if (const Model model = models_.Of(ref, code_.hierarchy().Ancestors(ref.owner)); model.known())
    callee.modelled = std::make_unique<Model>(model);
  const bool constructs = ref.name == guards::kConstructor;
  if (constructs) callee.births = rules_.BornBy(ref.owner);
  if (!IsJdk(ref.owner)) callee.declared = code_.FindMethod(ref);
  if (callee.declared == kNone) {
    const bool jdk = IsJdk(ref.owner) || (!constructs && code_.hierarchy().IsComplete(ref.owner));
    callee.home = jdk ? Callee::Home::kJdk : Callee::Home::kMissing;
    return callee;
  }
  callee.home = Callee::Home::kCodebase;
  for (const std::string_view type : classfile::ParameterTypes(ref.descriptor)) {
    if (type.starts_with('L')) callee.handles |= rules_.About(classfile::ClassNameOf(type));
  }
  const std::string_view result = classfile::ShapeOf(ref.descriptor).result;
  const std::string_view yielded = constructs ? ref.owner : classfile::ClassNameOf(result);
  if (constructs || result.starts_with('L')) callee.yields = rules_.About(yielded);
  // A new object, or a closeable class of the program's own, may keep any resource in a field.
  const auto keeps = [&](std::string_view type) {
    return !IsJdk(type) && code_.hierarchy().IsSubtype(type, "java/lang/AutoCloseable");
  };
  if (constructs || keeps(yielded) ||
      (keeps(ref.owner) && (callee.model().Has(Does::kOpens) || GuessOf(ref).Has(Does::kOpens))))
    callee.yields |= rules_.ending();
  return callee;
}

void CallGraph::Link(MethodId method) {
  if (!code_[method].code) return;
  Interest& interest = interests_[method];
  for (Place place = {method, 0}; place.index < code_[method].code->instructions.size();
       ++place.index) {
    const classfile::Opcode op = code_.At(place).opcode;
    if (op < classfile::kGetstatic || op > classfile::kInvokedynamic) continue;
    if (!classfile::IsInvoke(op)) {
      const bool writes = op == classfile::kPutfield || op == classfile::kPutstatic;
      const FieldId field = FieldAt(place);
      if (field != kNone) AddOnce((writes ? writers_ : readers_)[field], method);
      if (field != kNone && writes) NoteStore(place, field);
      continue;
    }
    const Callee* callee = CalleeAt(place);
    if (callee == nullptr) continue;
    if (op == classfile::kInvokedynamic) {
      const classfile::MemberRef site = code_.MemberAt(place);
      if (!IsJdk(ClassMadeBy(site))) lambdas_[{ClassMadeBy(site), site.name}].push_back(place);
    }
    if (callee->declared != kNone) {
      calls_[method].push_back(callee);
      if (code_.OwnerOf(method).checked) AddOnce(callers_[callee->declared], method);
    }
    for (const RuleId rule : callee->births) {
      interest.events.Add(rule);
      interest.active.Add(rule);
    }
    for (const Match& match : callee->matches) {
      interest.events.Add(match.rule);
      const bool begins = match.event->creates && rules_.ending().Has(match.rule);
      if (match.Checks() || (match.sure && begins)) interest.active.Add(match.rule);
      interest.values |= match.sure && match.checks_values;
    }
  }
}

void CallGraph::NoteStore(Place place, FieldId field) {
  const Place before = {place.method, std::max<uint32_t>(place.index, 1) - 1};
  const classfile::Opcode op = code_.At(before).opcode;
  if (op == classfile::kAconstNull) return;
  std::string_view type;
  if (op == classfile::kInvokespecial || op == classfile::kInvokestatic) {
    const classfile::MemberRef maker = code_.MemberAt(before);
    type = maker.name == guards::kConstructor ? maker.owner : SynchronizedClassOf(maker);
  }
  classes_in_[field] = classes_in_[field].value_or(type) == type ? type : "";
  if (GivesConcurrent(before)) concurrent_[field] = true;
}

// Of the expression that ends at `last`.
bool CallGraph::GivesConcurrent(Place last) const {
  for (;; --last.index) {
    const classfile::Opcode op = code_.At(last).opcode;
    const Callee* maker = classfile::IsInvoke(op) ? CalleeAt(last) : nullptr;
    const FieldId field =
        op == classfile::kGetfield || op == classfile::kGetstatic ? FieldAt(last) : kNone;
    if (field != kNone) return concurrent_[field];
    if (maker == nullptr && op != classfile::kCheckcast) return false;
    if (maker != nullptr && !maker->model().Has(Does::kMirrors)) {
      const std::string_view type = ClassMadeBy(maker->ref);
      return IsOfKind(ClassKind::kConcurrent, type) ||
             (maker->home == Callee::Home::kMissing && !IsJdk(type));
    }
    if (last.index == 0) return false;
  }
}

std::set<std::string_view> CallGraph::MissingClasses() const {
  std::set<std::string_view> missing;
  for (size_t owner = 0; owner < constants_.size(); ++owner) {
    if (!code_.classes()[owner].checked) continue;
    for (const Callee& callee : constants_[owner].callees) {
      if (callee.home == Callee::Home::kMissing && !code_.hierarchy().Has(callee.ref.owner))
        missing.insert(callee.ref.owner);
    }
  }
  return missing;
}

void CallGraph::Spread() {
  for (Interest& interest : interests_) interest.near = interest.events;
  for (int round = 0; round < 2; ++round) {
    const std::vector<Interest> before = interests_;
    for (MethodId method = 0; method < interests_.size(); ++method) {
      Interest& interest = interests_[method];
      for (const Callee* callee : calls_[method]) {
        const Interest& theirs = before[callee->declared];
        interest.near |= theirs.near;
        // An object may be made here and checked there, or made there and dropped here.
        RuleSet returned = callee->yields;
        returned &= theirs.near;
        interest.events |= returned;
        RuleSet passed = callee->handles;
        passed &= interest.events;
        returned &= rules_.ending();
        passed |= returned;
        passed |= rules_.custom();
        passed &= theirs.active;
        interest.active |= passed;
      }
    }
  }
}

const Callee* CallGraph::CalleeAt(Place place) const {
  const Constants& constants = constants_[code_[place.method].owner];
  const uint16_t index = code_.At(place).operand;
  const bool is_field = code_.OwnerOf(place.method).file->pool.TagAt(index) == Tag::kField;
  if (is_field || index >= constants.meaning.size() || constants.meaning[index] == kNone) {
    return nullptr;
  }
  return &constants.callees[constants.meaning[index]];
}

FieldId CallGraph::FieldAt(Place place) const {
  const uint16_t index = code_.At(place).operand;
  if (code_.OwnerOf(place.method).file->pool.TagAt(index) != Tag::kField) return kNone;
  return constants_[code_[place.method].owner].meaning[index];
}

std::vector<MethodId> CallGraph::CallersOf(MethodId method) const {
  std::vector<MethodId> callers = callers_[method];
  for (const MethodId declared : code_[method].overrides) {
    callers.insert(callers.end(), callers_[declared].begin(), callers_[declared].end());
  }
  std::ranges::sort(callers);
  callers.erase(std::unique(callers.begin(), callers.end()), callers.end());
  return callers;
}

std::span<const Place> CallGraph::LambdasOf(MethodId method) const {
  const auto found = lambdas_.find({code_.OwnerOf(method).file->Name(), code_[method].name});
  if (found == lambdas_.end()) return {};
  return found->second;
}

bool CallGraph::IsMutable(FieldId field) const {
  return std::ranges::any_of(writers_[field],
                             [&](MethodId writer) { return !code_[writer].IsInitializer(); });
}

}  // namespace weft::check
