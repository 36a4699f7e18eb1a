#include "weaver/resource_hooks.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "classfile/edit/assembler.h"
#include "classfile/edit/code_editor.h"

namespace weft {
namespace {

using classfile::IsReference;
using classfile::VerificationType;

constexpr classfile::MemberRef kAcquired{kResourceHooks, "acquired", "(Ljava/lang/Object;JJI)V"};
constexpr classfile::MemberRef kReleased{kResourceHooks, "released", "(Ljava/lang/Object;JI)V"};
constexpr classfile::MemberRef kOwned{kResourceHooks, "owned", "(Ljava/lang/Object;I)V"};
constexpr classfile::MemberRef kMade{kResourceHooks, "made", "(Ljava/lang/Object;I)V"};
constexpr classfile::MemberRef kKeyOf{kResourceHooks, "keyOf", "(Ljava/lang/Object;)J"};
constexpr classfile::MemberRef kNumber{kResourceHooks, "number", "()Ljava/lang/Object;"};
constexpr std::string_view kAnyObject = "Ljava/lang/Object;";

bool IsWhole(std::string_view type) { return type == "I" || type == "J"; }

// An operand where the method has it.
struct Located {
  std::string_view type;
  uint32_t local = 0;
  std::string_view field;  // Of the object in that local, if `type` is the field's.
};

class MethodHooks {
 public:
  MethodHooks(classfile::ClassFile& file, classfile::Member& method, const classfile::Code& code)
      : file_(file),
        method_(method),
        code_(code),
        editor_(file, method, code),
        result_type_(classfile::ShapeOf(file.pool.Utf8(method.descriptor)).result),
        result_(editor_.ReserveLocals(2)) {
    if (!IsStatic()) parameters_.push_back({kAnyObject});
    uint32_t local = parameters_.size();
    for (const std::string_view type :
         classfile::ParameterTypes(file.pool.Utf8(method.descriptor))) {
      parameters_.push_back({type, local});
      local += classfile::SlotsOf(type);
    }
  }

  absl::Status Add(const ResourceEntry& entry, int id, ResourceMethod::Role role) {
    return role == ResourceMethod::kReleases ? AddRelease(entry, id) : AddReturn(entry, id, role);
  }

  absl::Status Apply() {
    constexpr int kHookSlots = 6;
    editor_.ReserveStack(kHookSlots);
    if (!at_start_.empty()) editor_.InsertBefore(0, at_start_);
    if (!at_return_.empty() && result_type_ != "V") {
      at_return_ = absl::StrCat(Out().Store(result_type_, result_).Take(), at_return_,
                                Out().Load(result_type_, result_).Take());
    }
    for (size_t i = 0; i < code_.instructions.size() && !at_return_.empty(); ++i) {
      const classfile::Opcode op = code_.instructions[i].opcode;
      if (classfile::IsReturn(op)) editor_.InsertBefore(i, at_return_);
    }
    WEFT_ASSIGN_OR_RETURN(classfile::EditedCode edited, editor_.Apply());
    file_.SetAttribute(method_.attributes, "Code", std::move(edited.attribute));
    return absl::OkStatus();
  }

 private:
  bool IsStatic() const { return (method_.access & classfile::kAccStatic) != 0; }
  classfile::Assembler Out() { return classfile::Assembler(file_.pool); }

  bool IsOverwritten(const Located& value, bool is_this) const {
    const classfile::Opcode own = IsReference(value.type) ? classfile::kAstore
                                  : value.type == "J"     ? classfile::kLstore
                                                          : classfile::kIstore;
    return std::ranges::any_of(code_.instructions, [&](const classfile::Instruction& each) {
      if (each.opcode < classfile::kIstore || each.opcode > classfile::kAstore) return false;
      const uint32_t slots =
          each.opcode == classfile::kLstore || each.opcode == classfile::kDstore ? 2 : 1;
      return each.operand < value.local + classfile::SlotsOf(value.type) &&
             each.operand + slots > value.local &&
             (is_this || each.opcode != own || each.operand != value.local);
    });
  }

  // An optimiser may leave a parameter out of the frames that follow its last use.
  bool IsInEachFrame(size_t position) const {
    const classfile::Attribute* const map =
        FindAttribute(code_.attributes, file_.pool, "StackMapTable");
    if (map == nullptr) return true;
    const auto frames = classfile::ReadStackMap(map->data);
    if (!frames.ok()) return false;
    size_t locals = parameters_.size();
    for (const classfile::Frame& frame : *frames) {
      const bool full = frame.form == classfile::Frame::kFull;
      locals = (full ? 0 : locals - std::min<size_t>(locals, frame.chopped)) + frame.locals.size();
      if (locals <= position) return false;
      for (size_t i = 0; full && i <= position; ++i) {
        if (frame.locals[i].kind == VerificationType::kTop ||
            frame.locals[i].IsWide() != (classfile::SlotsOf(parameters_[i].type) == 2))
          return false;
      }
    }
    return true;
  }

  absl::StatusOr<Located> Parameter(size_t position) const {
    if (IsOverwritten(parameters_[position], position == 0 && !IsStatic()) ||
        !IsInEachFrame(position))
      return absl::InvalidArgumentError("its code does not keep the value that is needed");
    return parameters_[position];
  }

  absl::StatusOr<Located> Locate(const Operand& operand, bool has_result) const {
    if (operand.kind == Operand::kResult) {
      if (!has_result) return absl::InvalidArgumentError("it has no result yet");
      return Located{result_type_, result_};
    }
    if (operand.kind == Operand::kArgument) {
      const size_t position = operand.argument + (IsStatic() ? 0 : 1);
      if (position < parameters_.size()) return Parameter(position);
      return absl::InvalidArgumentError(absl::StrCat("it has no argument ", operand.argument + 1));
    }
    if (IsStatic()) return absl::InvalidArgumentError("it is static, and so has no `this`");
    if (operand.kind != Operand::kField) return Parameter(0);
    WEFT_RETURN_IF_ERROR(Parameter(0).status());
    for (const classfile::Member& field : file_.fields) {
      if (file_.pool.Utf8(field.name) == operand.field &&
          (field.access & classfile::kAccStatic) == 0)
        return Located{file_.pool.Utf8(field.descriptor), 0, operand.field};
    }
    return absl::InvalidArgumentError(absl::StrCat("its class declares no field ", operand.field));
  }

  absl::StatusOr<std::string> PushLong(const Located& value) {
    if (!IsWhole(value.type))
      return absl::InvalidArgumentError("a key or a number of bytes must be an int or a long");
    classfile::Assembler out = Out();
    if (value.field.empty()) {
      out.Load(value.type, value.local);
    } else {
      out.Load(kAnyObject, 0).GetField({file_.Name(), value.field, value.type});
    }
    if (value.type == "I") out.Op(classfile::kI2l);
    return out.Take();
  }

  // A handle that is a number is its own key.
  absl::StatusOr<std::string> PushHandleAndKey(const ResourceEntry& entry, const Located& handle,
                                               bool has_result) {
    const bool number = IsWhole(handle.type);
    const std::string object = number ? Out().Invoke(classfile::kInvokestatic, kNumber).Take()
                                      : Out().Load(handle.type, handle.local).Take();
    if (!number && entry.key.kind == Operand::kUnstated) {
      const bool releases = entry.Has(ResourceMethod::kReleases);
      return object +
             (releases ? Out().Op(classfile::kDup).Invoke(classfile::kInvokestatic, kKeyOf).Take()
                       : Out().Op(classfile::kLconst0).Take());
    }
    Located key = handle;
    if (entry.key.kind != Operand::kUnstated) {
      WEFT_ASSIGN_OR_RETURN(key, Locate(entry.key, has_result));
    }
    WEFT_ASSIGN_OR_RETURN(const std::string pushed, PushLong(key));
    return object + pushed;
  }

  // The handle may be `this`, or any argument.
  absl::Status AddRelease(const ResourceEntry& entry, int id) {
    if (file_.pool.Utf8(method_.name) == "<init>")
      return absl::InvalidArgumentError("a constructor cannot release");
    for (size_t i = 0; i < parameters_.size(); ++i) {
      const std::string_view type = parameters_[i].type;
      if (i > 0 && !IsStatic() && entry.handle.kind == Operand::kThis) break;
      if (!IsWhole(type) && !IsReference(type)) continue;
      // What is put before the first instruction also runs after a jump to it.
      const absl::StatusOr<Located> handle = StartsWithLoop() ? Parameter(i) : parameters_[i];
      WEFT_RETURN_IF_ERROR(handle.status());
      WEFT_ASSIGN_OR_RETURN(const std::string pushed, PushHandleAndKey(entry, *handle, false));
      absl::StrAppend(&at_start_, pushed,
                      Out().PushInt(id).Invoke(classfile::kInvokestatic, kReleased).Take());
    }
    return absl::OkStatus();
  }

  bool StartsWithLoop() const {
    const auto is_start = [](uint16_t target) { return target == 0; };
    return std::ranges::any_of(code_.instructions,
                               [](const classfile::Instruction& each) {
                                 return classfile::IsBranch(each.opcode) && each.operand == 0;
                               }) ||
           std::ranges::any_of(
               code_.switches,
               [&](const auto& targets) { return std::ranges::any_of(targets, is_start); }) ||
           std::ranges::any_of(code_.handlers, is_start, &classfile::Handler::target);
  }

  absl::Status AddReturn(const ResourceEntry& entry, int id, ResourceMethod::Role role) {
    const bool acquires = role == ResourceMethod::kAcquires;
    const auto fits = [&](std::string_view type) {
      return IsReference(type) || (acquires && IsWhole(type));
    };
    Operand stated = entry.handle;
    if (stated.kind == Operand::kUnstated)
      stated.kind = fits(result_type_) ? Operand::kResult : Operand::kThis;
    WEFT_ASSIGN_OR_RETURN(const Located handle, Locate(stated, true));
    if (!fits(handle.type))
      return absl::InvalidArgumentError(
          "a handle must be an object, or to acquire an int or a long");
    if (!acquires) {
      at_return_ +=
          Out()
              .Load(handle.type, handle.local)
              .PushInt(id)
              .Invoke(classfile::kInvokestatic, role == ResourceMethod::kOwns ? kOwned : kMade)
              .Take();
      return absl::OkStatus();
    }
    WEFT_ASSIGN_OR_RETURN(const std::string pushed, PushHandleAndKey(entry, handle, true));
    std::string amount = Out().Op(classfile::kLconst1).Take();
    if (entry.bytes.kind != Operand::kUnstated) {
      WEFT_ASSIGN_OR_RETURN(const Located bytes, Locate(entry.bytes, true));
      WEFT_ASSIGN_OR_RETURN(amount, PushLong(bytes));
    }
    absl::StrAppend(&at_return_, pushed, amount,
                    Out().PushInt(id).Invoke(classfile::kInvokestatic, kAcquired).Take());
    return absl::OkStatus();
  }

  classfile::ClassFile& file_;
  classfile::Member& method_;
  const classfile::Code& code_;
  classfile::CodeEditor editor_;
  const std::string_view result_type_;
  const uint32_t result_;
  std::vector<Located> parameters_;  // With `this`.
  std::string at_start_;
  std::string at_return_;
};

// A constructor that calls another of its class leaves the telling to that one.
bool CallsOwnConstructor(const classfile::ClassFile& file, const classfile::Code& code) {
  int calls = 0;
  for (const classfile::Instruction& each : code.instructions) {
    if (each.opcode == classfile::kNew && file.pool.ClassName(each.operand) == file.Name()) --calls;
    if (each.opcode != classfile::kInvokespecial) continue;
    const classfile::MemberRef callee = file.pool.Member(each.operand);
    if (callee.name == "<init>" && callee.owner == file.Name()) ++calls;
  }
  return calls > 0;
}

bool IsNamed(const classfile::ClassFile& file, const classfile::Member& method,
             const ResourceMethod& named) {
  return named.owner == file.Name() && named.name == file.pool.Utf8(method.name) &&
         file.pool.Utf8(method.descriptor).starts_with(named.parameters);
}

// What is acquired and never seen to be released would look like a leak.
void NoteMissing(const classfile::ClassFile& file, const ResourceEntry& entry, int id,
                 HookedClass& hooked) {
  for (const ResourceMethod& named : entry.methods) {
    const auto is_it = [&](const classfile::Member& method) {
      return IsNamed(file, method, named);
    };
    if (named.owner != file.Name() || std::ranges::any_of(file.methods, is_it)) continue;
    if (named.role == ResourceMethod::kReleases) hooked.unreleased.push_back(id);
    if (entry.shipped) continue;
    hooked.skipped.push_back(
        {classfile::JavaName(file.Name()), named.name,
         absl::StrCat(entry.origin, " names it, but the class declares no such method")});
  }
}

struct Duty {
  int entry = 0;
  ResourceMethod::Role role = ResourceMethod::kAcquires;
};

// Returns whether the method was changed.
absl::StatusOr<bool> HookMethod(classfile::ClassFile& file, classfile::Member& method,
                                std::span<const ResourceEntry> entries, std::vector<Duty> duties) {
  WEFT_ASSIGN_OR_RETURN(const auto code, classfile::Code::Of(file, method));
  if (!code)
    return absl::InvalidArgumentError("it has no code; name a method that calls or implements it");
  if (file.pool.Utf8(method.name) == "<init>" && CallsOwnConstructor(file, *code)) {
    std::erase_if(duties, [](const Duty& duty) { return duty.role != ResourceMethod::kOwns; });
    if (duties.empty()) return false;
  }
  // An owner is made before it owns.
  std::ranges::stable_sort(duties, std::greater(), &Duty::role);
  MethodHooks hooks(file, method, *code);
  for (const Duty& duty : duties)
    WEFT_RETURN_IF_ERROR(hooks.Add(entries[duty.entry], duty.entry, duty.role));
  WEFT_RETURN_IF_ERROR(hooks.Apply());
  return true;
}

}  // namespace

HookedClass HookResources(classfile::ClassFile file, std::span<const ResourceEntry> entries) {
  HookedClass hooked;
  for (int id = 0; id < std::ssize(entries); ++id) NoteMissing(file, entries[id], id, hooked);
  bool changed = false;
  for (classfile::Member& method : file.methods) {
    const std::string name(file.pool.Utf8(method.name));
    std::vector<Duty> duties;
    for (int id = 0; id < std::ssize(entries); ++id) {
      for (const ResourceMethod& named : entries[id].methods) {
        if (IsNamed(file, method, named)) duties.push_back({id, named.role});
      }
    }
    if (duties.empty() || (method.access & classfile::kAccBridge) != 0) continue;
    const absl::StatusOr<bool> result = HookMethod(file, method, entries, duties);
    changed |= result.value_or(false);
    for (const Duty& duty : duties) {
      if (duty.role == ResourceMethod::kReleases)
        (result.ok() ? hooked.released : hooked.unreleased).push_back(duty.entry);
    }
    if (result.ok()) continue;
    hooked.skipped.push_back({classfile::JavaName(file.Name()), classfile::ToUtf8(name),
                              absl::StrCat(entries[duties.front().entry].origin, " names it, but ",
                                           result.status().message())});
  }
  if (changed && !file.pool.overflowed()) hooked.bytes = file.Write();
  return hooked;
}

}  // namespace weft
