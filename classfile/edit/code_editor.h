#ifndef WEFT_CLASSFILE_EDIT_CODE_EDITOR_H_
#define WEFT_CLASSFILE_EDIT_CODE_EDITOR_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/class_file.h"
#include "classfile/code.h"
#include "classfile/edit/relocation.h"
#include "classfile/stack_map.h"

namespace weft::classfile {

struct EditedCode {
  std::string attribute;  // The data of the new Code attribute.
  Layout layout;
};

// Queues edits against a method's instructions, by position, and applies them together.
//
// Inserted code belongs to its instruction: it has the same line and the same handlers, and a jump
// to the instruction runs what was inserted before it. It must not branch, and each instruction
// with its insertions must have the effect on the stack and on the method's own locals that it had
// alone. The existing stack map frames then still hold, and only move.
class CodeEditor {
 public:
  CodeEditor(ClassFile& file, const Member& method, const Code& code)
      : file_(file), method_(method), code_(code) {}

  void InsertBefore(size_t index, std::string_view bytecode) { edits_[index].before += bytecode; }
  // Neither of these two may be used on a jump or a switch.
  void InsertAfter(size_t index, std::string_view bytecode) { edits_[index].after += bytecode; }
  void Replace(size_t index, std::string_view bytecode) { edits_[index].instead = bytecode; }

  // Lets inserted code use this many slots above the method's own stack.
  void ReserveStack(int slots);
  // Returns the first of `slots` locals above the method's own. They hold nothing from one
  // instruction's insertions to the next.
  uint32_t ReserveLocals(int slots);
  // Returns a local for a reference that inserted code keeps between instructions. `assigned` says,
  // for each instruction, whether every path to it has stored one. Call it before `ReserveLocals`.
  uint32_t AddVariable(std::vector<bool> assigned);

  // Widens the jumps that no longer reach, with the frames that needs. A method that outgrows a
  // limit of the class file is `absl::StatusCode::kResourceExhausted`.
  absl::StatusOr<EditedCode> Apply();

 private:
  struct Edit {
    std::string before;
    std::string instead;
    std::string after;
  };

  Layout LayOut() const;
  bool WidenFarJumps(const Layout& layout);
  void WriteBytecode(const Layout& layout, std::string& out) const;
  void WriteJump(size_t index, const Layout& layout, std::string& out) const;
  void WriteSwitch(size_t index, const Layout& layout, std::string& out) const;
  void DeclareVariables(size_t index, Frame& frame);
  bool MoveFrame(Frame& frame, const Layout& layout);
  absl::StatusOr<std::string> MoveFrames(std::string_view data, const Layout& layout);

  ClassFile& file_;
  const Member& method_;
  const Code& code_;
  std::map<size_t, Edit> edits_;
  std::set<size_t> widened_;  // The jumps that no longer reach.
  std::vector<std::vector<bool>> variables_;
  int extra_stack_ = 0;
  int extra_locals_ = 0;
};

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_EDIT_CODE_EDITOR_H_
