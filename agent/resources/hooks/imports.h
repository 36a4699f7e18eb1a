#ifndef WEFT_AGENT_RESOURCES_HOOKS_IMPORTS_H_
#define WEFT_AGENT_RESOURCES_HOOKS_IMPORTS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Redirects the calls that a loaded library makes to another, by its table of addresses.
namespace weft::agent {

struct Redirection {
  std::string_view symbol;
  void* original = nullptr;  // A call that is bound to anything else is left alone.
  void* hook = nullptr;
};

// How many libraries have been loaded so far.
uint64_t LibraryLoads();

// The files of those that are loaded, or are being loaded, but for the program's own.
std::vector<std::string> LoadedLibraries();

// A library that is wholly loaded, and stays so while this lives.
class Library {
 public:
  explicit Library(const std::string& path);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  // Whether it imports or exports a symbol whose name starts so.
  bool Mentions(std::string_view prefix) const;
  bool Contains(const void* address) const;
  std::pair<uint64_t, uint64_t> Extent() const { return {start_, end_}; }
  void Redirect(std::span<const Redirection> redirections) const;

 private:
  struct Slot {
    void** address = nullptr;
    const Redirection* redirection = nullptr;
    bool lazy = false;
  };

  std::vector<Slot> SlotsFor(std::span<const Redirection> redirections) const;
  uint64_t Dynamic(int64_t tag) const;
  uint64_t AddressIn(int64_t tag) const;
  void Write(void** slot, void* value) const;

  void* handle_;
  uint64_t base_ = 0;
  const void* dynamic_ = nullptr;
  uint64_t start_ = UINT64_MAX;
  uint64_t end_ = 0;
  std::vector<std::pair<uint64_t, uint64_t>> writable_;
  // The part of that which the loader has since made read-only.
  uint64_t sealed_start_ = 0;
  uint64_t sealed_end_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOOKS_IMPORTS_H_
