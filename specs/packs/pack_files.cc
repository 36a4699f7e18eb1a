#include "specs/packs/pack_files.h"

namespace weft {
namespace {

constexpr PackFile kFiles[] = {
#include "specs/packs/texts.inc"
};

}  // namespace

std::vector<PackFile> PackFiles(std::string_view pack) {
  std::vector<PackFile> files;
  for (const PackFile& file : kFiles) {
    if (file.name.substr(0, file.name.find('/')) == pack) files.push_back(file);
  }
  return files;
}

}  // namespace weft
