#include "agent/resources/hooks/libc_hooks.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>
#include <vector>

#include "agent/jvm/hook_classes.h"
#include "agent/resources/hooks/imports.h"
#include "agent/resources/hooks/sampler.h"
#include "agent/visit/visit.h"

namespace weft::agent {
namespace {

using Sampler = ResourceSampler;
using Word = uintptr_t;

uint64_t NumberOf(const void* address) { return reinterpret_cast<uint64_t>(address); }

// A sample at this address was freed by code without hooks.
void* Allocated(void* block, size_t bytes) {
  if (block == nullptr) return block;
  Sampler::Release(kBlocks, NumberOf(block));
  Sampler::Acquire(nullptr, {kBlocks, NumberOf(block), static_cast<int64_t>(bytes), "block"});
  return block;
}

void* Malloc(size_t bytes) { return Allocated(std::malloc(bytes), bytes); }
void* Calloc(size_t count, size_t bytes) {
  return Allocated(std::calloc(count, bytes), count * bytes);
}
void* AlignedAlloc(size_t alignment, size_t bytes) {
  return Allocated(std::aligned_alloc(alignment, bytes), bytes);
}
int PosixMemalign(void** block, size_t alignment, size_t bytes) {
  const int error = posix_memalign(block, alignment, bytes);
  if (error == 0) Allocated(*block, bytes);
  return error;
}
char* Strdup(const char* text) {
  return static_cast<char*>(Allocated(strdup(text), std::strlen(text) + 1));
}

// Before the address can be given out again.
void Free(void* block) {
  Sampler::Release(kBlocks, NumberOf(block));
  std::free(block);
}
void* FreeByRealloc(void* block, size_t bytes) {
  Sampler::Release(kBlocks, NumberOf(block));
  return std::realloc(block, bytes);
}
void* Realloc(void* block, size_t bytes) { return Allocated(FreeByRealloc(block, bytes), bytes); }

// An anonymous mapping may be only a reservation, so its size says nothing.
void* Mmap(void* wanted, size_t bytes, int protection, int flags, int file, off_t offset) {
  void* const mapped = mmap(wanted, bytes, protection, flags, file, offset);
  if (mapped == MAP_FAILED) return mapped;
  Sampler::Release(kMappings, NumberOf(mapped));
  if ((flags & MAP_ANONYMOUS) == 0)
    Sampler::Acquire(nullptr,
                     {kMappings, NumberOf(mapped), static_cast<int64_t>(bytes), "mapping"});
  return mapped;
}
int Munmap(void* mapped, size_t bytes) {
  Sampler::Release(kMappings, NumberOf(mapped));
  return munmap(mapped, bytes);
}

// No call that closes is hooked: each reading asks the kernel what is open.
void Opened(int descriptor, std::string_view kind) {
  if (descriptor >= 0) Sampler::Open(descriptor, kind);
}

enum class Gives : uint8_t { kNumber, kPairInFirst, kPairInFourth, kStream, kDirectory };

struct Opener {
  const char* symbol;
  std::string_view kind;
  Gives gives = Gives::kNumber;
};

constexpr Opener kOpeners[] = {{"open", "file"},
                               {"open64", "file"},
                               {"__open_2", "file"},
                               {"__open64_2", "file"},
                               {"openat", "file"},
                               {"openat64", "file"},
                               {"dup", "descriptor"},
                               {"socket", "socket"},
                               {"accept", "socket"},
                               {"accept4", "socket"},
                               {"epoll_create", "selector"},
                               {"epoll_create1", "selector"},
                               {"eventfd", "event"},
                               {"timerfd_create", "event"},
                               {"inotify_init", "watch service"},
                               {"inotify_init1", "watch service"},
                               // JDK 8's libraries go through the JVM.
                               {"JVM_Open", "file"},
                               {"JVM_Socket", "socket"},
                               {"JVM_Accept", "socket"},
                               {"pipe", "pipe", Gives::kPairInFirst},
                               {"pipe2", "pipe", Gives::kPairInFirst},
                               {"socketpair", "socket", Gives::kPairInFourth},
                               {"fopen", "file", Gives::kStream},
                               {"fopen64", "file", Gives::kStream},
                               {"opendir", "directory stream", Gives::kDirectory}};

// Each takes up to four numbers or addresses, which the calling convention passes alike.
using OpenerFunction = Word (*)(Word, Word, Word, Word);
OpenerFunction openers[std::size(kOpeners)];

// NOLINTBEGIN(performance-no-int-to-ptr)
template <size_t kWhich>
Word Open(Word first, Word second, Word third, Word fourth) {
  constexpr Opener kOpener = kOpeners[kWhich];
  const Word result = openers[kWhich](first, second, third, fourth);
  if (kOpener.gives == Gives::kNumber) {
    Opened(static_cast<int>(result), kOpener.kind);
  } else if (kOpener.gives == Gives::kStream) {
    if (result != 0) Opened(fileno(reinterpret_cast<FILE*>(result)), kOpener.kind);
  } else if (kOpener.gives == Gives::kDirectory) {
    if (result != 0) Opened(dirfd(reinterpret_cast<DIR*>(result)), kOpener.kind);
  } else if (static_cast<int>(result) == 0) {
    const int* const pair =
        reinterpret_cast<int*>(kOpener.gives == Gives::kPairInFirst ? first : fourth);
    for (const int descriptor : {pair[0], pair[1]}) Opened(descriptor, kOpener.kind);
  }
  return result;
}
// NOLINTEND(performance-no-int-to-ptr)

struct Hooking {
  std::vector<Redirection> releases;  // For the JVM and other agents.
  std::vector<Redirection> all;
  const void* jvm = nullptr;
  void* (*load_library)(Word, Word) = nullptr;
  void* (*find_entry)(Word, Word) = nullptr;
  // It is held while the loader's lock is waited for, so no thread may wait for it.
  std::mutex mutex;
  std::atomic<uint64_t> loads = 0;
};

Hooking* hooking = nullptr;

void* LoadLibrary(Word name, Word throws) {
  void* const library = hooking->load_library(name, throws);
  if (library != nullptr) HookNewLibraries();
  return library;
}

// Java code may look up `malloc` itself, and call it through the foreign function API.
void* FindEntry(Word library, Word name) {
  void* entry = hooking->find_entry(library, name);
  for (const auto* list : {&hooking->releases, &hooking->all}) {
    const auto found = std::ranges::find(*list, entry, &Redirection::original);
    if (found != list->end()) entry = found->hook;
  }
  return entry;
}

// Another library may stand in for the C library's function, as an allocator does.
void* Resolved(const char* symbol) { return dlsym(RTLD_DEFAULT, symbol); }

template <size_t... kWhich>
void AddOpeners(std::index_sequence<kWhich...> /*all*/) {
  (hooking->all.push_back(
       {kOpeners[kWhich].symbol, Resolved(kOpeners[kWhich].symbol), Address(Open<kWhich>)}),
   ...);
  for (size_t i = 0; i < std::size(kOpeners); ++i)
    openers[i] = reinterpret_cast<OpenerFunction>(hooking->all[i].original);
}

// What one library allocates, any other may free.
void Hook(const Library& library) {
  if (library.Contains(Address(Malloc)) || library.Contains(Resolved("malloc")) ||
      library.Contains(Resolved("getpid")) || library.Contains(Resolved("__tls_get_addr")))
    return;
  // Before JDK 16, the collector leaves the arrays of such a function alone only while its thread
  // stays in native code.
  if (library.Mentions("JavaCritical_")) Visit(Sampler::current)->SpareBlocks();
  const bool is_tool = library.Contains(hooking->jvm) || library.Mentions("Agent_On");
  library.Redirect(hooking->releases);
  if (!is_tool) library.Redirect(hooking->all);
}

}  // namespace

void HookLibraries(const HotSpot& hotspot) {
  if (hooking == nullptr) {
    hooking = new Hooking{.jvm = hotspot.SomeAddress()};
    AddOpeners(std::make_index_sequence<std::size(kOpeners)>());
    const auto add = [](std::vector<Redirection>& list, const char* symbol, void* hook) {
      list.push_back({symbol, Resolved(symbol), hook});
    };
    add(hooking->releases, "free", Address(Free));
    add(hooking->releases, "munmap", Address(Munmap));
    add(hooking->releases, "realloc", Address(FreeByRealloc));
    hooking->all.push_back({"realloc", Address(FreeByRealloc), Address(Realloc)});
    add(hooking->all, "malloc", Address(Malloc));
    add(hooking->all, "calloc", Address(Calloc));
    add(hooking->all, "aligned_alloc", Address(AlignedAlloc));
    add(hooking->all, "posix_memalign", Address(PosixMemalign));
    add(hooking->all, "strdup", Address(Strdup));
    add(hooking->all, "__strdup", Address(Strdup));
    add(hooking->all, "mmap", Address(Mmap));
    add(hooking->all, "mmap64", Address(Mmap));
    void* const load = hotspot.Symbol("JVM_LoadLibrary");
    hooking->load_library = reinterpret_cast<decltype(hooking->load_library)>(load);
    hooking->all.push_back({"JVM_LoadLibrary", load, Address(LoadLibrary)});
    void* const find = hotspot.Symbol("JVM_FindLibraryEntry");
    hooking->find_entry = reinterpret_cast<decltype(hooking->find_entry)>(find);
    hooking->all.push_back({"JVM_FindLibraryEntry", find, Address(FindEntry)});
    std::erase_if(hooking->all, [](const Redirection& each) { return each.original == nullptr; });
  }
  HookNewLibraries();
}

void HookNewLibraries() try {
  if (hooking == nullptr) return;
  const uint64_t loads = LibraryLoads();
  const std::unique_lock lock(hooking->mutex, std::try_to_lock);
  if (!lock || hooking->loads.exchange(loads) == loads) return;
  for (const std::string& path : LoadedLibraries()) Hook(Library(path));
} catch (const std::bad_alloc&) {
  hooking->loads = 0;
}

}  // namespace weft::agent
