#ifndef WEFT_WEAVER_CLASSES_WOVEN_GUARD_H_
#define WEFT_WEAVER_CLASSES_WOVEN_GUARD_H_

#include <cstdint>
#include <optional>
#include <string>

namespace weft::guards {

struct Routine;

// A guarded call. Its text is in the class file's form.
struct WovenGuard {
  uint32_t id = 0;
  uint32_t ids = 1;  // Its own, then one for each of its routine's questions.
  const Routine* routine = nullptr;

  bool in_bridge = false;
  std::optional<int> line;
  std::string callee_owner;
  std::string callee_name;
};

}  // namespace weft::guards

#endif  // WEFT_WEAVER_CLASSES_WOVEN_GUARD_H_
