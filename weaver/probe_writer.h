#ifndef WEFT_WEAVER_PROBE_WRITER_H_
#define WEFT_WEAVER_PROBE_WRITER_H_

#include <map>
#include <vector>

#include "classfile/bootstrap_methods.h"
#include "classfile/class_file.h"
#include "classfile/code.h"
#include "classfile/edit/assembler.h"
#include "classfile/edit/code_editor.h"
#include "weaver/plan.h"

namespace weft {

// The constants of the hooks that one class calls so far.
using HookConstants = std::map<const classfile::MemberRef*, uint16_t>;

// Queues the bytecode of probes in one method.
//
// A probe is straight-line code that leaves the stack as the instruction alone would, and keeps
// nothing in a local past the instruction. It needs no new frame, member or handler.
class ProbeWriter {
 public:
  ProbeWriter(classfile::ConstantPool& pool, HookConstants& hooks, const classfile::Code& code,
              classfile::CodeEditor& editor)
      : pool_(pool), hooks_(hooks), code_(code), editor_(editor), out_(pool) {}

  void Write(const PlannedSite& planned);

  // The positions of the instructions whose insertions now end with a call to a hook.
  const std::vector<size_t>& probed() const { return probed_; }

 private:
  void WriteConstruction(const Construction& construction, uint32_t id);
  void WriteResult(const PlannedSite& planned);
  void KeepReceiver(size_t call);
  void CallAfter(size_t index, const classfile::MemberRef& hook, uint32_t id);

  classfile::ConstantPool& pool_;
  HookConstants& hooks_;
  const classfile::Code& code_;
  classfile::CodeEditor& editor_;
  classfile::Assembler out_;
  std::vector<size_t> probed_;
};

}  // namespace weft

#endif  // WEFT_WEAVER_PROBE_WRITER_H_
