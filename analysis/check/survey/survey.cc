#include "analysis/check/survey/survey.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"
#include "specs/rules/language/signatures.h"

namespace weft::check {
namespace {

// A value that goes further is out of sight.
constexpr size_t kMostFollowed = 400;
constexpr size_t kCostOfAUse = 16;
constexpr size_t kMostTargets = 4;
constexpr size_t kLongestGetter = 3;

}  // namespace

class Survey::Walk {
 public:
  Walk(Survey& survey, Visitor visit) : survey_(survey), code_(survey.code), visit_(visit) {}

  void Add(Made made) {
    if (seen_.insert(made).second) pending_.push_back(made);
  }

  void Add(FieldId field) {
    if (!fields_.insert(field).second) return;
    for (const Place read : survey_.Accesses(field, false)) Add(Made{read.method, read.index});
    for (const Place store : survey_.Accesses(field, true)) {
      for (const Def def : survey_.ValuesOf(store.method).Sources(store.index, 1))
        Add(Made{store.method, def});
    }
  }

  bool Run() {
    while (!pending_.empty()) {
      const Made made = pending_.back();
      pending_.pop_back();
      const Values& values = survey_.ValuesOf(made.method);
      if (!values.complete() || seen_.size() > kMostFollowed ||
          !survey_.Spend(kCostOfAUse * values.UsesOf(made.def).size()))
        return false;
      for (const Values::Use& use : values.UsesOf(made.def)) {
        if (!Step({made.method, use.index}, use.operand)) return false;
      }
    }
    return true;
  }

 private:
  bool Step(Place place, size_t operand) {
    const classfile::Opcode op = code_.At(place).opcode;
    if (classfile::IsInvoke(op)) return Pass(place, operand);
    if (op == classfile::kAreturn) return Return(place.method);
    if (!WritesField(op)) return op != classfile::kAastore && op != classfile::kAthrow;
    const FieldId field = survey_.graph.FieldAt(place);
    if (operand == 0 || field == kNone) return operand == 0;
    if (!fields_.insert(field).second) return true;
    // The field's other values are other objects.
    for (const Place read : survey_.Accesses(field, false)) Add(Made{read.method, read.index});
    return true;
  }

  bool Return(MethodId method) {
    const std::vector<MethodId> callers = survey_.graph.CallersOf(method);
    bool in_sight = !callers.empty();
    for (const MethodId caller : callers) {
      survey_.ForEachCall(caller, [&](Place place, const Callee& callee) {
        if (callee.declared != method &&
            std::ranges::count(code_[method].overrides, callee.declared) == 0)
          return;
        in_sight &= code_.At(place).opcode != classfile::kInvokedynamic;
        Add(Made{caller, place.index});
      });
    }
    return in_sight;
  }

  bool Pass(Place place, size_t operand) {
    const Callee* callee = survey_.graph.CalleeAt(place);
    if (callee == nullptr) return code_.MemberAt(place).name.starts_with("makeConcat");
    const bool captures = code_.At(place).opcode == classfile::kInvokedynamic;
    if (captures) operand = OperandOfBody(*callee, operand);
    const bool described =
        callee->declared == kNone || (operand == kReceiver && callee->model().known()) ||
        callee->model().from_spec || (operand == kReceiver && !callee->matches.empty());
    const std::vector<MethodId> targets =
        described ? std::vector<MethodId>() : survey_.TargetsOf(place, kMostTargets);
    for (const MethodId target : targets)
      Add(Made{target, survey_.ValuesOf(target).OfOperand(operand)});
    if (!targets.empty()) return true;
    const Next next = visit_({place, *callee, operand});
    if (next != Next::kFollowResult) return next == Next::kDone;
    const std::optional<Made> result = captures ? std::nullopt : survey_.ResultOf(place);
    if (result) Add(*result);
    // What a constructor's own object wraps goes wherever that does.
    return result && survey_.OpcodeOf(*result) != classfile::kNop;
  }

  Survey& survey_;
  const Codebase& code_;
  Visitor visit_;
  std::set<Made> seen_;
  std::set<FieldId> fields_;
  std::vector<Made> pending_;
};

const Values& Survey::ValuesOf(MethodId method) {
  return values_.try_emplace(method, code, method).first->second;
}

classfile::Opcode Survey::OpcodeOf(Made made) const {
  const auto& instructions = code[made.method].code->instructions;
  return made.def < instructions.size() ? instructions[made.def].opcode : classfile::kNop;
}

const Callee* Survey::CalleeAt(Place place) const {
  return place && classfile::IsInvoke(code.At(place).opcode) ? graph.CalleeAt(place) : nullptr;
}

std::optional<Made> Survey::SourceOf(Place place, size_t operand) {
  const std::optional<Def> def = ValuesOf(place.method).Source(place.index, operand);
  return def ? std::optional(Made{place.method, *def}) : std::nullopt;
}

std::optional<Made> Survey::ResultOf(Place call) {
  if (code.MemberAt(call).name == guards::kConstructor) return SourceOf(call, kReceiver);
  return Made{call.method, call.index};
}

Place Survey::MakerOf(Made made) {
  if (classfile::IsInvoke(OpcodeOf(made))) return {made.method, made.def};
  if (OpcodeOf(made) != classfile::kNew) return {};
  for (const Values::Use& use : ValuesOf(made.method).UsesOf(made.def)) {
    const Callee* callee = CalleeAt({made.method, use.index});
    if (callee != nullptr && use.operand == kReceiver && callee->ref.name == guards::kConstructor)
      return {made.method, use.index};
  }
  return {};
}

FieldId Survey::FieldOf(Made made) {
  const Place place = {made.method, made.def};
  if (ReadsField(OpcodeOf(made))) return graph.FieldAt(place);
  if (!classfile::IsInvoke(OpcodeOf(made)) || OpcodeOf(made) == classfile::kInvokedynamic)
    return kNone;
  for (const MethodId getter : TargetsOf(place, 1)) {
    const uint32_t size = code[getter].code->instructions.size();
    if (size >= 2 && size <= kLongestGetter && ReadsField(code.At({getter, size - 2}).opcode))
      return graph.FieldAt({getter, size - 2});
  }
  return kNone;
}

std::string_view Survey::TypeOf(Made made) const {
  const Place place = {made.method, made.def};
  const classfile::Opcode op = OpcodeOf(made);
  const classfile::ClassFile& file = *code.OwnerOf(made.method).file;
  if (op == classfile::kNew) return file.pool.ClassName(code.At(place).operand);
  if (op == classfile::kNewarray) return classfile::PrimitiveArrayType(code.At(place).operand);
  if (op == classfile::kAnewarray) return "[Ljava/lang/Object;";
  const Place next = {made.method, made.def + 1};
  if (op != classfile::kNop && next.index < code[made.method].code->instructions.size() &&
      code.At(next).opcode == classfile::kCheckcast &&
      (ReadsField(op) || classfile::IsInvoke(op)) &&
      code.MemberAt(place).descriptor.ends_with("Ljava/lang/Object;"))
    return file.pool.ClassName(code.At(next).operand);
  if (ReadsField(op)) return classfile::ClassNameOf(code.MemberAt(place).descriptor);
  if (classfile::IsInvoke(op)) return ClassMadeBy(code.MemberAt(place));
  if (op != classfile::kNop) return {};
  const size_t operand = made.def - code[made.method].code->instructions.size();
  const auto types = classfile::ParameterTypes(code[made.method].descriptor);
  if (operand == kReceiver) return file.Name();
  return operand <= types.size() ? classfile::ClassNameOf(types[operand - 1]) : "";
}

std::string Survey::FieldName(Place access) const {
  const classfile::MemberRef field = code.MemberAt(access);
  return classfile::ToUtf8(absl::StrCat(guards::SimpleName(field.owner), ".", field.name));
}

void Survey::ForEachCall(MethodId method,
                         absl::FunctionRef<void(Place, const Callee&)> visit) const {
  if (!code[method].code || !Spend(code[method].code->instructions.size())) return;
  const std::vector<classfile::Instruction>& instructions = code[method].code->instructions;
  for (uint32_t index = 0; index < instructions.size(); ++index) {
    if (!classfile::IsInvoke(instructions[index].opcode)) continue;
    if (const Callee* callee = graph.CalleeAt({method, index})) visit({method, index}, *callee);
  }
}

std::vector<Place> Survey::Accesses(FieldId field, bool writes) const {
  std::vector<Place> places;
  for (const MethodId method : writes ? graph.WritersOf(field) : graph.ReadersOf(field)) {
    if (!Spend(code[method].code->instructions.size())) break;
    for (Place place = {method, 0}; place.index < code[method].code->instructions.size();
         ++place.index) {
      const classfile::Opcode op = code.At(place).opcode;
      if ((writes ? WritesField(op) : ReadsField(op)) && graph.FieldAt(place) == field)
        places.push_back(place);
    }
  }
  return places;
}

std::vector<MethodId> Survey::TargetsOf(Place call, size_t most) const {
  const Callee* callee = CalleeAt(call);
  if (callee == nullptr || callee->declared == kNone) return {};
  const MethodInfo& declared = code[callee->declared];
  std::vector<MethodId> targets;
  if (code.At(call).opcode != classfile::kInvokespecial) {
    if (declared.overriders.size() > most || !graph.LambdasOf(callee->declared).empty()) return {};
    targets = declared.overriders;
  }
  targets.push_back(callee->declared);
  std::erase_if(targets, [&](MethodId target) { return !code[target].code; });
  if (targets.size() > most) targets.clear();
  return targets;
}

std::vector<MethodId> Survey::RelativesOf(MethodId method) const {
  const classfile::ClassFile& file = *code.OwnerOf(method).file;
  const auto ancestors = code.hierarchy().Ancestors(file.Name());
  std::set<std::string_view> names(ancestors.begin(), ancestors.end());
  const std::string nested = absl::StrCat(file.Name(), "$");
  names.insert(file.Name());
  for (size_t constant = 1; constant < file.pool.size(); ++constant) {
    if (file.pool.TagAt(constant) == classfile::Tag::kClass &&
        file.pool.ClassName(constant).starts_with(nested))
      names.insert(file.pool.ClassName(constant));
  }
  std::vector<MethodId> methods;
  for (const std::string_view name : names) {
    const ClassInfo* info = code.FindClass(name);
    for (size_t i = 0; info != nullptr && i < info->file->methods.size(); ++i)
      methods.push_back(info->first_method + i);
  }
  return methods;
}

std::vector<MethodId> Survey::Reached(std::vector<MethodId> from, int depth) const {
  std::set<MethodId> seen(from.begin(), from.end());
  for (size_t next = 0; depth > 0; --depth) {
    for (const size_t end = from.size(); next < end && from.size() < kMostFollowed; ++next) {
      ForEachCall(from[next], [&](Place place, const Callee&) {
        for (const MethodId target : TargetsOf(place, kMostTargets)) {
          if (seen.insert(target).second) from.push_back(target);
        }
      });
    }
  }
  return from;
}

bool Survey::Follow(Made made, Visitor visit) {
  Walk walk(*this, visit);
  walk.Add(made);
  return walk.Run();
}

bool Survey::Follow(FieldId field, Visitor visit) {
  Walk walk(*this, visit);
  walk.Add(field);
  return walk.Run();
}

size_t OperandOfBody(const Callee& body, size_t captured) {
  const bool has_receiver = body.handle_kind != classfile::kRefInvokeStatic &&
                            body.handle_kind != classfile::kRefNewInvokeSpecial;
  return has_receiver ? captured - 1 : captured;
}

}  // namespace weft::check
