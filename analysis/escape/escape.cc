#include "analysis/escape/escape.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "analysis/sites/constructions.h"
#include "classfile/descriptor.h"

namespace weft {
namespace {

using classfile::ClassFile;
using classfile::MemberRef;

// Past this many callees, a site's fate is unknown.
constexpr size_t kMostCallees = 32;

// Stands for the class of any iterator that a collection of the JDK's makes.
constexpr std::string_view kJdkIterator = "java/util/Iterator";

// Whether its `toString`, `equals` and `hashCode` keep no reference to the object.
bool IsPlainValue(std::string_view exact_class) {
  return exact_class.starts_with('[') || IsOfKind(ClassKind::kValue, exact_class);
}

std::string FieldName(const ClassFile& file, uint16_t constant) {
  const MemberRef field = file.pool.Member(constant);
  return absl::StrCat(classfile::JavaName(field.owner), ".", classfile::ToUtf8(field.name));
}

// The journey of one site's objects.
class Journey {
 public:
  Journey(const Program& program, const Models& models, const ClassFile& home,
          std::string_view exact_class)
      : program_(program), models_(models), home_(home), exact_class_(exact_class) {}

  // Whether the object that enters `method` at `origin` may be returned from it.
  bool Follow(Method method, const MethodFlows* flows, Origin origin) {
    if (flows == nullptr) return Lose();
    bool returned = false;
    absl::InlinedVector<Origin, 8> aliases = {origin};
    for (size_t next = 0; next < aliases.size(); ++next) {
      for (const Use& use : flows->UsesOf(aliases[next])) {
        if (fate_.escape == Escape::kStored) return false;
        if (use.opcode == classfile::kAreturn) {
          returned = true;
        } else if (Leave(*method.file, use) && std::ranges::count(aliases, use.index) == 0) {
          aliases.push_back(use.index);
        }
      }
    }
    return returned;
  }

  Fate End(bool returned) && {
    if (returned) fate_.escape = std::max(fate_.escape, Escape::kReturned);
    return std::move(fate_);
  }

 private:
  struct Visit {
    const classfile::Member* callee;
    uint16_t slot;
    bool returns;
  };

  // These four return whether the object may come back as the instruction's result.
  bool Lose() {
    fate_.escape = std::max(fate_.escape, Escape::kUnknown);
    return false;
  }

  bool Store(std::string place) {
    fate_ = {Escape::kStored, std::move(place)};
    return false;
  }

  bool Leave(const ClassFile& file, const Use& use) {
    switch (use.opcode) {
      case classfile::kPutfield:
      case classfile::kPutstatic:
        return Store(FieldName(file, use.constant));
      case classfile::kAastore:
        return Store(use.container != 0 ? FieldName(file, use.container) : "an array");
      case classfile::kAthrow:
        return Store("a thrown exception");
      case classfile::kInvokedynamic:
        return PassToCallSite(file, use);
      default:
        return Call(file, use);
    }
  }

  bool PassToCallSite(const ClassFile& file, const Use& use) {
    const std::string_view factory = BootstrapClassOf(file, use.constant);
    if (factory == kLambdaFactory) return Store("a lambda");
    return factory == kConcatFactory && IsPlainValue(exact_class_) ? true : Lose();
  }

  bool Call(const ClassFile& file, const Use& use) {
    const MemberRef callee = file.pool.Member(use.constant);
    const bool is_receiver = use.slot == 0 && use.opcode != classfile::kInvokestatic;
    if (is_receiver && callee.owner == "java/lang/Object" && callee.name == "<init>") {
      return program_.HasFinalizer(exact_class_, home_) && Store("the finalizer queue");
    }
    const bool asks_class = callee.name == "getClass" && callee.descriptor == "()Ljava/lang/Class;";
    if (is_receiver && (asks_class || exact_class_.starts_with('['))) return false;
    const size_t operand =
        OperandAtSlot(callee.descriptor, use.opcode != classfile::kInvokestatic, use.slot);
    const bool by_class = is_receiver && !exact_class_.empty();
    if (is_receiver && callee.name == "<init>" && KeepsToItself()) return false;
    const Model model =
        models_.Of({by_class ? exact_class_ : callee.owner, callee.name, callee.descriptor});
    if (model.Spares(operand) &&
        (model.from_spec || RunsOnlyJdkCode(callee, use, model, operand))) {
      return model.Has(Does::kReturns, operand) ||
             (model.Has(Does::kDefaults) && !IsStringBuilder(exact_class_));
    }
    if (model.Has(Does::kStores, operand)) {
      return Store(use.container != 0 ? FieldName(file, use.container)
                                      : "a " + classfile::JavaName(callee.owner));
    }
    const Method target =
        program_.Target(use.opcode, callee, is_receiver ? exact_class_ : "", file);
    return target ? Enter(target, use.slot) : Lose();
  }

  // Whether the object's class is one of the JDK's that passes `this` to no other code.
  bool KeepsToItself() const {
    return IsPlainValue(exact_class_) || exact_class_ == kJdkIterator ||
           IsOfKind(ClassKind::kPlain, exact_class_);
  }

  // A model speaks for the method alone, which a subclass may override, and which may call the
  // object's own methods.
  bool RunsOnlyJdkCode(const MemberRef& callee, const Use& use, const Model& model,
                       size_t operand) const {
    if (operand == kReceiver) return KeepsToItself();
    const bool is_final = use.opcode == classfile::kInvokestatic
                              ? callee.owner.starts_with("java/")
                              : IsOfKind(ClassKind::kValue, callee.owner);
    return is_final && (IsPlainValue(exact_class_) || model.Has(Does::kReturns, operand));
  }

  bool Enter(Method callee, uint16_t slot) {
    for (const Visit& visit : visits_) {
      if (visit.callee == callee.member && visit.slot == slot) return visit.returns;
    }
    if (visits_.size() == kMostCallees) return Lose();
    const size_t visit = visits_.size();
    visits_.push_back({callee.member, slot, true});  // What a recursive call must assume.
    const bool returns = Follow(callee, program_.FlowsOf(callee), ParameterOrigin(slot));
    visits_[visit].returns = returns;
    return returns;
  }

  const Program& program_;
  const Models& models_;
  const ClassFile& home_;  // The site's class, which tells two classes of one name apart.
  std::string_view exact_class_;
  absl::InlinedVector<Visit, 8> visits_;
  Fate fate_;
};

// The class of a site's objects, where they are known to start with no other reference to them.
std::optional<std::string_view> ClassIfUnshared(const CodeSite& site) {
  if (site.constructor_reference) return std::nullopt;
  if (site.kind == SiteKind::kLambda) return "";
  if (site.wrapper == nullptr) return site.type;
  // A `StringBuffer` remembers the last string it made.
  const std::string_view factory = site.wrapper->owner;
  if (!factory.starts_with("java/") || factory == "java/lang/StringBuffer") return std::nullopt;
  if (site.type == kJdkIterator || IsPlainValue(site.type)) return site.type;
  return std::nullopt;
}

}  // namespace

Fate EscapeAnalysis::FateOf(Method method, const classfile::Code& code,
                            const CodeSite& site) const {
  if (site.constructor_reference) return {Escape::kUnknown};
  if (code.instructions[site.index].dimensions > 1) return {Escape::kStored, "an array"};
  const std::optional<std::string_view> exact_class = ClassIfUnshared(site);
  Journey journey(program_, models_, *method.file, exact_class.value_or(""));
  const bool returned = journey.Follow(method, program_.FlowsOf(method, &code), site.index);
  Fate fate = std::move(journey).End(returned);
  if (!exact_class) fate.escape = std::max(fate.escape, Escape::kUnknown);
  return fate;
}

}  // namespace weft
