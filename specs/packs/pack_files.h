#ifndef WEFT_SPECS_PACKS_PACK_FILES_H_
#define WEFT_SPECS_PACKS_PACK_FILES_H_

#include <string_view>
#include <vector>

namespace weft {

struct PackFile {
  std::string_view name;  // As `jdk/iteration.toml`.
  std::string_view text;
};

// The files of a shipped pack, in name order.
std::vector<PackFile> PackFiles(std::string_view pack);

}  // namespace weft

#endif  // WEFT_SPECS_PACKS_PACK_FILES_H_
