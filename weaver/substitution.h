#ifndef WEFT_WEAVER_SUBSTITUTION_H_
#define WEFT_WEAVER_SUBSTITUTION_H_

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "classfile/class_file.h"
#include "specs/wrappers/wrapper_table.h"

// Puts a user's wrapper class in the place of an object, where that is constructed or returned.
namespace weft {

// A `[[wrap]]` entry that names a wrapper, and that class.
struct Substitution {
  // Refuses a wrapper that could stand in at no call.
  absl::Status Check() const;
  // Whether the wrapper has the constructor, or the `wrap` method, for a call of the entry's.
  bool Serves(const classfile::MemberRef& callee) const;

  const Wrapper* entry = nullptr;
  const classfile::ClassFile* wrapper = nullptr;
};

// The class's new bytes, or nothing if it has no such call. `can_load` says whether the class can
// see a wrapper.
absl::StatusOr<std::string> Substitute(std::string_view bytes,
                                       const std::vector<Substitution>& substitutions,
                                       absl::FunctionRef<bool(std::string_view)> can_load);

}  // namespace weft

#endif  // WEFT_WEAVER_SUBSTITUTION_H_
