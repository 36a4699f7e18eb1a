#include "weaver/guards/routine_frame.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "classfile/descriptor.h"

namespace weft::guards {

RoutineFrame::Local RoutineFrame::NewLocal(std::string_view type) {
  return {type, std::exchange(locals_, locals_ + classfile::SlotsOf(type))};
}

RoutineFrame::Local RoutineFrame::Keep(std::string_view type) {
  const Local local = NewLocal(type);
  out.Store(type, local.slot);
  return local;
}

void RoutineFrame::Invoke(std::string_view owner, std::string_view name,
                          std::string_view signature) {
  out.Invoke(
      classfile::kInvokestatic,
      {owner, name, absl::StrReplaceAll(signature, {{"O", kObjectType}, {"S", kStateType}})});
}

void RoutineFrame::Ask(Question question) {
  routine.questions.push_back(std::move(question));
  Load(*site);
  out.PushInt(static_cast<int32_t>(routine.questions.size())).Op(classfile::kIadd);
}

void RoutineFrame::TestType(const std::vector<std::string>& types) {
  if (!std::ranges::all_of(types, runtime.can_name)) {
    Ask({Question::Kind::kSubtype, types});
    Invoke(kAnswers, "holds", "(OI)I");
    return;
  }
  const Local object = Keep(kObjectType);
  out.PushInt(0);
  for (const std::string& type : types) {
    Load(object);
    out.WithClass(classfile::kInstanceof, type).Op(classfile::kIor);
  }
}

void RoutineFrame::FindState(uint32_t of_rule, bool meet) {
  out.PushInt(runtime.KeyOf(of_rule));
  if (meet) Load(*site);
  Invoke(kStates, meet ? "meet" : "find", meet ? "(OII)S" : "(OI)S");
}

}  // namespace weft::guards
