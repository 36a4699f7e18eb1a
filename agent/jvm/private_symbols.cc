#include "agent/jvm/private_symbols.h"

#include <dlfcn.h>
#include <elf.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace weft::agent {
namespace {

// Zeros where the file is too short.
template <typename T>
std::vector<T> ReadRecords(std::ifstream& file, uint64_t offset, uint64_t bytes) {
  constexpr uint64_t kMostBytes = 64 << 20;
  std::vector<T> records(std::min(bytes, kMostBytes) / sizeof(T));
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(reinterpret_cast<char*>(records.data()),
            static_cast<std::streamsize>(records.size() * sizeof(T)));
  return records;
}

}  // namespace

std::vector<const void*> FindPrivateSymbols(const void* inside,
                                            std::span<const std::string> names) {
  Dl_info library{};
  if (dladdr(inside, &library) == 0) return {};
  const char* const base = static_cast<const char*>(library.dli_fbase);
  std::ifstream file(library.dli_fname, std::ios::binary);
  // The first page has the sizes of all segments and the build's id, which an upgrade changes.
  constexpr size_t kPage = 4096;
  const std::vector<char> first_page = ReadRecords<char>(file, 0, kPage);
  if (!file || std::memcmp(first_page.data(), base, kPage) != 0) return {};

  const Elf64_Ehdr header = ReadRecords<Elf64_Ehdr>(file, 0, sizeof header).front();
  const auto sections =
      ReadRecords<Elf64_Shdr>(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
  const auto table = std::ranges::find(sections, SHT_SYMTAB, &Elf64_Shdr::sh_type);
  if (table == sections.end() || table->sh_link >= sections.size()) return {};
  const Elf64_Shdr& strings = sections[table->sh_link];
  std::vector<char> text = ReadRecords<char>(file, strings.sh_offset, strings.sh_size);
  text.push_back('\0');
  std::vector<const void*> addresses(names.size());
  for (const Elf64_Sym& symbol : ReadRecords<Elf64_Sym>(file, table->sh_offset, table->sh_size)) {
    if (symbol.st_name >= text.size() || symbol.st_shndx == SHN_UNDEF) continue;
    const auto name = std::ranges::find(names, std::string_view(&text[symbol.st_name]));
    if (name != names.end()) addresses[name - names.begin()] = base + symbol.st_value;
  }
  if (!file || std::ranges::count(addresses, nullptr) > 0) addresses.clear();
  return addresses;
}

}  // namespace weft::agent
