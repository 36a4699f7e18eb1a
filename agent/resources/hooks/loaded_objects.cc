#include "agent/resources/hooks/loaded_objects.h"

#include <dlfcn.h>
#include <pthread.h>

#include <array>
#include <cstdint>

namespace weft::agent {
namespace {

// glibc's `dl_find_object`, with room for the members that we do not read.
struct FoundObject {
  uint64_t flags;
  uint64_t start;
  uint64_t end;
  link_map* map;
  uint64_t unwind_tables;
  std::array<uint64_t, 11> rest;
};

const auto kFindObject =
    reinterpret_cast<int (*)(void*, FoundObject*)>(dlsym(RTLD_DEFAULT, "_dl_find_object"));
const auto kVisitAll =
    reinterpret_cast<decltype(&dl_iterate_phdr)>(dlsym(RTLD_DEFAULT, "dl_iterate_phdr"));

// Even a handler that blocks no signal then cannot come between.
int VisitWithSignalsBlocked(ObjectVisitor visit, void* data) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  const int result = kVisitAll(visit, data);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return result;
}

}  // namespace

int VisitLoadedObjects(ObjectVisitor visit, void* data) { return kVisitAll(visit, data); }

int VisitObjectForUnwinder(ObjectVisitor visit, void* data) {
  if (kFindObject == nullptr) return VisitWithSignalsBlocked(visit, data);
  FoundObject found;
  if (kFindObject(*static_cast<void**>(data), &found) != 0 || found.unwind_tables == 0) return 0;
  const ElfW(Phdr)
      headers[] = {{.p_type = PT_LOAD, .p_vaddr = found.start, .p_memsz = found.end - found.start},
                   {.p_type = PT_GNU_EH_FRAME, .p_vaddr = found.unwind_tables}};
  dl_phdr_info object{.dlpi_name = "", .dlpi_phdr = headers, .dlpi_phnum = std::size(headers)};
  // Without the later members, the unwinder leaves alone its cache, which that lock guards.
  return visit(&object, offsetof(dl_phdr_info, dlpi_adds), data);
}

UnwindCheck::UnwindCheck() { pthread_sigmask(SIG_BLOCK, nullptr, &usually_blocked_); }

bool UnwindCheck::IsSafe() const {
  if (kFindObject != nullptr) return true;
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  for (int number = 1; number < NSIG; ++number) {
    if (sigismember(&blocked, number) == 1 && sigismember(&usually_blocked_, number) != 1)
      return false;
  }
  return true;
}

}  // namespace weft::agent
