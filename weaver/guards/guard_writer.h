#ifndef WEFT_WEAVER_GUARDS_GUARD_WRITER_H_
#define WEFT_WEAVER_GUARDS_GUARD_WRITER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "classfile/bootstrap_methods.h"
#include "classfile/edit/assembler.h"
#include "classfile/edit/code_editor.h"
#include "weaver/guards/guard_plan.h"

namespace weft::guards {

// Queues the bytecode of one method's guards. Like a probe, a guard is straight-line code. The
// receiver stays on the stack, so the JVM's message for a null one is unchanged.
class GuardWriter {
 public:
  // It must come before anything else that uses `editor`.
  GuardWriter(classfile::ConstantPool& pool, const classfile::Code& code, const GuardPlan& plan,
              classfile::CodeEditor& editor);

  // For a call. A probe of the same instruction must be written after it.
  void WriteCall(const PlannedGuard& planned);

 private:
  classfile::ConstantPool& pool_;
  const classfile::Code& code_;
  classfile::CodeEditor& editor_;
  std::vector<uint32_t> variables_;  // For each confined object.
};

// The bytes of a class through which a method reference reaches its routine. Its one method is
//
//   public static R call(MethodHandle method, int guard, ...the handle's erased parameters)
std::string RelayClass(std::string_view name, const Routine& routine, const Runtime& runtime);

}  // namespace weft::guards

#endif  // WEFT_WEAVER_GUARDS_GUARD_WRITER_H_
