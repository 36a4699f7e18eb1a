#include "base/system/work_folder.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "base/system/scratch.h"

namespace weft {

absl::StatusOr<WorkFolder> WorkFolder::Create(std::string_view prefix) {
  std::error_code error;
  std::string path =
      std::filesystem::absolute(absl::StrCat(TemporaryFolder(), "/", prefix, "-XXXXXX"), error);
  if (error) return TemporaryFileError(error.value());
  if (mkdtemp(path.data()) == nullptr) return TemporaryFileError(errno);
  return WorkFolder(std::move(path));
}

WorkFolder::~WorkFolder() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

}  // namespace weft
