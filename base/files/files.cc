#include "base/files/files.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "base/status_macros.h"

namespace weft {

absl::StatusOr<std::string> ReadFilePart(const std::string& path, uint64_t offset,
                                         size_t max_bytes) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), &std::fclose);
  if (file == nullptr) return FileError(path, errno);
  if (offset > 0 && fseeko(file.get(), static_cast<off_t>(offset), SEEK_SET) != 0) {
    return FileError(path, errno);
  }
  std::string bytes;
  std::array<char, 16384> block;
  while (bytes.size() < max_bytes && std::feof(file.get()) == 0) {
    const size_t wanted = std::min(block.size(), max_bytes - bytes.size());
    const size_t count = std::fread(block.data(), 1, wanted, file.get());
    if (std::ferror(file.get()) != 0) return FileError(path, errno);
    bytes.append(block.data(), count);
  }
  return bytes;
}

absl::StatusOr<std::string> ReadTextFile(const std::string& path, size_t max_mebibytes) {
  const size_t max_bytes = max_mebibytes << 20;
  const auto too_large = [&] {
    return absl::InvalidArgumentError(
        absl::StrCat(path, ": larger than the limit of ", max_mebibytes, " MiB"));
  };
  std::error_code unsized;  // A pipe has no size, and is measured by reading it.
  if (std::filesystem::file_size(path, unsized) > max_bytes && !unsized) return too_large();
  WEFT_ASSIGN_OR_RETURN(std::string text, ReadFileStart(path, max_bytes + 1));
  if (text.size() > max_bytes) return too_large();
  return AsText(std::move(text), path);
}

absl::StatusOr<std::string> AsText(std::string bytes, const std::string& origin) {
  if (bytes.find('\0') != bytes.npos) {
    return absl::InvalidArgumentError(
        absl::StrCat(origin, ": has zero bytes, so it is UTF-16 or not text; Weft reads UTF-8"));
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  return bytes;
}

absl::StatusOr<std::vector<std::string>> ListFolder(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    paths.push_back(entry->path().string());
  }
  if (error) return FileError(folder, error.value());
  std::sort(paths.begin(), paths.end());
  return paths;
}

bool IsFolder(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_directory(path, error);
}

std::optional<bool> IsNewerThan(const std::string& path, int64_t time_ms) {
  struct stat info {};
  if (stat(path.c_str(), &info) != 0 || !S_ISREG(info.st_mode)) return std::nullopt;
  return info.st_mtim.tv_sec * 1000 + info.st_mtim.tv_nsec / 1'000'000 > time_ms;
}

}  // namespace weft
