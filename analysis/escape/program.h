#ifndef WEFT_ANALYSIS_ESCAPE_PROGRAM_H_
#define WEFT_ANALYSIS_ESCAPE_PROGRAM_H_

#include <atomic>
#include <deque>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/escape/method_flows.h"
#include "classfile/class_file.h"

namespace weft {

struct Method {
  const classfile::ClassFile* file = nullptr;
  const classfile::Member* member = nullptr;

  explicit operator bool() const { return member != nullptr; }
};

// The classes under analysis. Others may be loaded beside them, so a call has a known target only
// where no subclass could change it. Many threads may share one.
class Program {
 public:
  explicit Program(const std::vector<const classfile::ClassFile*>& classes);

  // Null if the class is missing, or comes in several versions and `from` is not one of them.
  const classfile::ClassFile* Find(std::string_view name, const classfile::ClassFile& from) const;

  // The first declaration of `callee`'s name and descriptor in `class_name` or its superclasses.
  Method Lookup(std::string_view class_name, const classfile::MemberRef& callee,
                const classfile::ClassFile& from) const;

  // The one method that a call in `from` can run. `receiver_class` is exact, or empty if unknown.
  Method Target(classfile::Opcode op, const classfile::MemberRef& callee,
                std::string_view receiver_class, const classfile::ClassFile& from) const;

  // Whether `class_name` or one of its superclasses in the program declares `finalize()`.
  bool HasFinalizer(std::string_view class_name, const classfile::ClassFile& from) const;

  // Worked out once. Null for a method that has no code or cannot be analysed. `code` is the
  // method's own, if the caller has it at hand.
  const MethodFlows* FlowsOf(Method method, const classfile::Code* code = nullptr) const;

 private:
  // Not `std::call_once`, which ends each first call with a system call.
  enum State : uint8_t { kNew, kBusy, kFailed, kDone };
  struct Memo {
    std::atomic<State> state = kNew;
    MethodFlows flows;
  };
  struct ClassMemo {
    std::atomic<State> finalizer = kNew;  // `kDone` if it declares one, `kFailed` if not.
    Memo* methods = nullptr;
  };

  absl::flat_hash_map<std::string_view, const classfile::ClassFile*> by_name_;
  absl::flat_hash_map<const classfile::ClassFile*, ClassMemo*> memo_of_;
  std::vector<ClassMemo> class_memos_;
  std::vector<Memo> memos_;
};

}  // namespace weft

#endif  // WEFT_ANALYSIS_ESCAPE_PROGRAM_H_
