#ifndef WEFT_AGENT_RESOURCES_HOOKS_LOADED_OBJECTS_H_
#define WEFT_AGENT_RESOURCES_HOOKS_LOADED_OBJECTS_H_

#include <link.h>

#include <csignal>
#include <cstddef>

// A hook unwinds its stack, and may do so in a signal handler or under any of the program's locks.
// The unwinder finds each frame's library by listing them all, which takes the loader's lock. From
// glibc 2.35 on there is a way without it, but an unwinder built for 2.28 does not know that.
namespace weft::agent {

using ObjectVisitor = int (*)(dl_phdr_info*, size_t, void*);

// The C library's `dl_iterate_phdr`.
int VisitLoadedObjects(ObjectVisitor visit, void* data);

// What libgcc's unwinder gets in its place. Its `data` starts with the address that it looks for.
int VisitObjectForUnwinder(ObjectVisitor visit, void* data);

// Whether the current thread may unwind. With an older glibc it may not in a signal handler, which
// could have interrupted the taking of that lock. A handler shows by the signals that it blocks.
class UnwindCheck {
 public:
  // On a thread of the JVM's.
  UnwindCheck();

  bool IsSafe() const;

 private:
  sigset_t usually_blocked_{};
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOOKS_LOADED_OBJECTS_H_
