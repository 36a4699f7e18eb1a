#ifndef WEFT_WEAVER_GUARDS_ROUTINE_FRAME_H_
#define WEFT_WEAVER_GUARDS_ROUTINE_FRAME_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/edit/assembler.h"
#include "weaver/guards/routine.h"
#include "weaver/guards/runtime.h"

namespace weft::guards {

// The method of a routine that is being written: its code so far, and what its locals hold.
class RoutineFrame {
 public:
  struct Local {
    std::string_view type;  // A descriptor.
    uint32_t slot = 0;
  };

  RoutineFrame(classfile::ConstantPool& pool, const Runtime& runtime, Routine& routine)
      : out(pool), runtime(runtime), routine(routine) {}

  Local NewLocal(std::string_view type);
  uint32_t locals() const { return locals_; }
  void Load(const Local& local) { out.Load(local.type, local.slot); }
  // Moves the top of the stack to a new local.
  Local Keep(std::string_view type);

  // Calls a static method. In `signature`, `O` is an Object and `S` a WeftState.
  void Invoke(std::string_view owner, std::string_view name, std::string_view signature);

  // Pushes the id of a new question.
  void Ask(Question question);
  // Replaces an object by the truth of its being of one of the types; false of null.
  void TestType(const std::vector<std::string>& types);
  // Replaces an object by its state under a rule, or by null. With `meet`, one may be made for it.
  void FindState(uint32_t of_rule, bool meet);

  classfile::Assembler out;
  const Runtime& runtime;
  Routine& routine;

  std::optional<Local> result;
  std::optional<Local> receiver;
  std::vector<Local> arguments;
  std::optional<Local> confined_state;
  std::optional<Local> site;

  // Of the event at hand.
  uint32_t rule = 0;
  std::optional<Local> subject_state;

 private:
  uint32_t locals_ = 0;
};

}  // namespace weft::guards

#endif  // WEFT_WEAVER_GUARDS_ROUTINE_FRAME_H_
