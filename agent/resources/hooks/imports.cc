#include "agent/resources/hooks/imports.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "agent/resources/hooks/loaded_objects.h"

// NOLINTBEGIN(performance-no-int-to-ptr): ELF gives addresses as numbers.
namespace weft::agent {
namespace {

template <typename Visitor>
void ForEachLoaded(Visitor visit) {
  VisitLoadedObjects([](dl_phdr_info* info, size_t,
                        void* data) { return (*static_cast<Visitor*>(data))(*info) ? 0 : 1; },
                     &visit);
}

bool IsCallSlot(uint32_t type) {
#if defined(__aarch64__)
  return type == R_AARCH64_JUMP_SLOT || type == R_AARCH64_GLOB_DAT || type == R_AARCH64_ABS64;
#else
  return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT || type == R_X86_64_64;
#endif
}

// Whether they are in one library, or in two parts of the C library.
bool IsBeside(const void* address, const void* other) {
  Dl_info first{};
  Dl_info second{};
  return dladdr(address, &first) != 0 && dladdr(other, &second) != 0 &&
         (first.dli_fbase == second.dli_fbase ||
          absl::StrContains(first.dli_fname, "/libpthread."));
}

uint64_t PageOf(uint64_t address) { return address & -static_cast<uint64_t>(getpagesize()); }

}  // namespace

uint64_t LibraryLoads() {
  uint64_t loads = 0;
  ForEachLoaded([&](const dl_phdr_info& info) {
    loads = info.dlpi_adds;
    return false;
  });
  return loads;
}

std::vector<std::string> LoadedLibraries() {
  std::vector<std::string> paths;
  ForEachLoaded([&](const dl_phdr_info& info) {
    if (absl::StrContains(info.dlpi_name, '/')) paths.emplace_back(info.dlpi_name);
    return true;
  });
  return paths;
}

// `dlopen` waits for a thread that is still relocating it.
Library::Library(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD)) {
  const link_map* map = nullptr;
  if (handle_ == nullptr || dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return;
  base_ = map->l_addr;
  ForEachLoaded([&](const dl_phdr_info& info) {
    if (info.dlpi_name != map->l_name) return true;
    for (const ElfW(Phdr) & header : std::span(info.dlpi_phdr, info.dlpi_phnum)) {
      const uint64_t start = base_ + header.p_vaddr;
      if (header.p_type == PT_LOAD) {
        start_ = std::min(start_, start);
        end_ = std::max(end_, start + header.p_memsz);
        if ((header.p_flags & PF_W) != 0) writable_.emplace_back(start, start + header.p_memsz);
      } else if (header.p_type == PT_GNU_RELRO) {
        sealed_start_ = PageOf(start);
        sealed_end_ = PageOf(start + header.p_memsz);
      }
    }
    dynamic_ = map->l_ld;
    return false;
  });
}

Library::~Library() {
  if (handle_ != nullptr) dlclose(handle_);
}

uint64_t Library::Dynamic(int64_t tag) const {
  for (const auto* entry = static_cast<const ElfW(Dyn)*>(dynamic_);
       entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

// Some loaders have added the base to these, and some have not.
uint64_t Library::AddressIn(int64_t tag) const {
  const uint64_t value = Dynamic(tag);
  return value == 0 || value >= base_ ? value : value + base_;
}

bool Library::Mentions(std::string_view prefix) const {
  const std::string_view names(reinterpret_cast<const char*>(AddressIn(DT_STRTAB)),
                               Dynamic(DT_STRSZ));
  return absl::StrContains(names, absl::StrCat(std::string(1, '\0'), prefix));
}

bool Library::Contains(const void* address) const {
  const auto number = reinterpret_cast<uint64_t>(address);
  return number >= start_ && number < end_;
}

void Library::Write(void** slot, void* value) const {
  const auto address = reinterpret_cast<uint64_t>(slot);
  const auto covers = [&](const auto& range) {
    return address >= range.first && address < range.second;
  };
  if (std::ranges::none_of(writable_, covers)) return;
  const bool sealed = covers(std::pair(sealed_start_, sealed_end_));
  void* const page = reinterpret_cast<void*>(PageOf(address));
  if (sealed && mprotect(page, getpagesize(), PROT_READ | PROT_WRITE) != 0) return;
  __atomic_store_n(slot, value, __ATOMIC_RELEASE);
  if (sealed) mprotect(page, getpagesize(), PROT_READ);
}

std::vector<Library::Slot> Library::SlotsFor(std::span<const Redirection> redirections) const {
  const auto* const symbols = reinterpret_cast<const ElfW(Sym)*>(AddressIn(DT_SYMTAB));
  const auto* const names = reinterpret_cast<const char*>(AddressIn(DT_STRTAB));
  std::vector<Slot> slots;
  for (const auto& [table, size] :
       {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)}) {
    const std::span all(reinterpret_cast<const ElfW(Rela)*>(AddressIn(table)),
                        Dynamic(size) / sizeof(ElfW(Rela)));
    // The first ones name no symbol, and a large library has megabytes of them.
    const size_t relative = table == DT_RELA ? std::min(Dynamic(DT_RELACOUNT), all.size()) : 0;
    for (const ElfW(Rela) & relocation : all.subspan(relative)) {
      const ElfW(Sym)& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
      if (!IsCallSlot(ELF64_R_TYPE(relocation.r_info)) || symbol.st_shndx != SHN_UNDEF) continue;
      const auto found = std::ranges::find(redirections, std::string_view(names + symbol.st_name),
                                           &Redirection::symbol);
      if (found == redirections.end()) continue;
      auto** const address = reinterpret_cast<void**>(base_ + relocation.r_offset);
      // Until its first use, a lazy slot leads back into the library.
      slots.push_back({address, &*found, table == DT_JMPREL && Contains(*address)});
    }
  }
  return slots;
}

// A library that was opened with RTLD_DEEPBIND looks among its own dependencies first, and nothing
// says whether it was. So a lazy slot is left alone at any sign of another definition.
void Library::Redirect(std::span<const Redirection> redirections) const {
  const std::vector<Slot> slots = SlotsFor(redirections);
  const bool has_others = std::ranges::any_of(slots, [&](const Slot& slot) {
    const void* const target =
        slot.lazy ? dlsym(handle_, std::string(slot.redirection->symbol).c_str()) : *slot.address;
    return target != nullptr && target != slot.redirection->original &&
           !IsBeside(target, slot.redirection->hook) &&
           !(slot.lazy && IsBeside(target, reinterpret_cast<void*>(getpagesize)));
  });
  for (const Slot& slot : slots) {
    if (slot.lazy ? !has_others : *slot.address == slot.redirection->original)
      Write(slot.address, slot.redirection->hook);
  }
}

}  // namespace weft::agent
// NOLINTEND(performance-no-int-to-ptr)
