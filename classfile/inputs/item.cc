#include "classfile/inputs/item.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"

namespace weft::classfile {
namespace {

using Kind = Item::Kind;

constexpr std::pair<std::string_view, Kind> kExtensions[] = {
    {".class", Kind::kClass},       {".java", Kind::kJava},      {".jar", Kind::kArchive},
    {".war", Kind::kArchive},       {".ear", Kind::kArchive},    {".jmod", Kind::kArchive},
    {".aar", Kind::kArchive},       {".kt", Kind::kOtherSource}, {".scala", Kind::kOtherSource},
    {".groovy", Kind::kOtherSource}};

Kind KindOfExtension(std::string_view name) {
  for (const auto& [extension, kind] : kExtensions) {
    if (absl::EndsWithIgnoreCase(name, extension)) return kind;
  }
  return Kind::kOther;
}

class FolderWalk {
 public:
  std::vector<Item> Run(const std::string& root) && {
    std::vector<std::string> pending = {root};
    while (!pending.empty()) {
      const std::string path = std::move(pending.back());
      pending.pop_back();
      Visit(path, pending);
    }
    return std::move(items_);
  }

 private:
  void Visit(const std::string& path, std::vector<std::string>& pending) {
    const Kind kind = Item::KindOf(path);
    struct stat info = {};
    if (stat(path.c_str(), &info) != 0) {
      if (kind != Kind::kOther) Add(path, kind, 0, absl::ErrnoToStatus(errno, "cannot open"));
      return;
    }
    if (!S_ISDIR(info.st_mode) && kind == Kind::kOther) return;
    if (!seen_.emplace(info.st_dev, info.st_ino).second) return;
    if (S_ISDIR(info.st_mode)) return PushChildren(path, pending);
    Add(path, kind, info.st_size,
        S_ISREG(info.st_mode) ? absl::OkStatus() : absl::DataLossError("not a regular file"));
  }

  void PushChildren(const std::string& folder, std::vector<std::string>& pending) {
    const auto first = std::ssize(pending);
    std::error_code error;
    for (std::filesystem::directory_iterator child(folder, error);
         !error && child != std::filesystem::directory_iterator(); child.increment(error)) {
      pending.push_back(child->path());
    }
    if (error) Add(folder, Kind::kArchive, 0, absl::ErrnoToStatus(error.value(), "cannot list"));
    std::sort(pending.begin() + first, pending.end(), std::greater<>());
  }

  void Add(const std::string& path, Kind kind, uint64_t size, absl::Status status) {
    items_.push_back({path, kind, size, std::move(status)});
  }

  absl::flat_hash_set<std::pair<dev_t, ino_t>> seen_;
  std::vector<Item> items_;
};

void PutLaterReleasesLast(std::vector<Item>& items) {
  std::stable_partition(items.begin(), items.end(), [](const Item& item) {
    return !absl::StrContains(item.origin, "META-INF/versions/");
  });
}

}  // namespace

Kind Item::KindOf(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  // macOS keeps a file's attributes in `._NAME`.
  return name.starts_with("._") ? Kind::kOther : KindOfExtension(name);
}

absl::StatusOr<Contents> Item::Read() const {
  WEFT_RETURN_IF_ERROR(status);
  if (kind == Kind::kArchive && size == 0) return absl::DataLossError("the file is empty");
  if (archive != nullptr) return archive->Extract(*entry);
  return kind == Kind::kArchive ? Contents::Map(origin, size) : Contents::Read(origin, size);
}

absl::StatusOr<std::vector<Item>> ListPath(const std::string& path) {
  struct stat info = {};
  if (stat(path.c_str(), &info) != 0) return absl::ErrnoToStatus(errno, "cannot open");
  if (S_ISDIR(info.st_mode)) {
    std::vector<Item> items = FolderWalk().Run(path);
    PutLaterReleasesLast(items);
    return items;
  }
  if (!S_ISREG(info.st_mode)) return absl::InvalidArgumentError("not a regular file or a folder");
  const Kind kind = KindOfExtension(path);
  return std::vector<Item>{
      {path, kind == Kind::kOther ? Kind::kArchive : kind, static_cast<uint64_t>(info.st_size)}};
}

absl::StatusOr<std::vector<Item>> ListArchive(const Item& item) {
  WEFT_ASSIGN_OR_RETURN(Contents contents, item.Read());
  WEFT_ASSIGN_OR_RETURN(const auto archive, ZipArchive::Open(std::move(contents)));
  std::vector<Item> items;
  items.reserve(archive->Entries().size());
  for (const ZipArchive::Entry& entry : archive->Entries()) {
    const Kind kind = Item::KindOf(entry.name);
    if (kind == Kind::kOther) continue;
    items.push_back({absl::StrCat(item.origin, "!/", entry.name), kind,
                     std::max(entry.size, entry.packed_size), absl::OkStatus(), archive, &entry,
                     item.input});
  }
  PutLaterReleasesLast(items);
  return items;
}

}  // namespace weft::classfile
