#ifndef WEFT_CLASSFILE_INPUTS_ITEM_H_
#define WEFT_CLASSFILE_INPUTS_ITEM_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "classfile/inputs/contents.h"
#include "classfile/inputs/zip_archive.h"

namespace weft::classfile {

// A file or an archive entry that has been found and not yet read.
struct Item {
  enum class Kind : uint8_t { kOther, kClass, kJava, kOtherSource, kArchive };

  // What a name in a folder or an archive promises.
  static Kind KindOf(std::string_view path);

  absl::StatusOr<Contents> Read() const;

  std::string origin;  // The path; in an archive, `app.war!/WEB-INF/lib/a.jar!/a/B.class`.
  Kind kind = Kind::kOther;
  uint64_t size = 0;
  absl::Status status;                  // Why it cannot be read, if that is already known.
  std::shared_ptr<ZipArchive> archive;  // Null for a file.
  const ZipArchive::Entry* entry = nullptr;
  size_t input = 0;  // Which of the user's paths led here.
};

// The file at `path`, or all those under it that are not `kOther`, in order of name. Links are
// followed, and what several links lead to is listed once. Fails only if `path` itself is bad.
absl::StatusOr<std::vector<Item>> ListPath(const std::string& path);

// The entries that are not `kOther`, in the archive's order, with those for later Java releases
// (`META-INF/versions/`) last.
absl::StatusOr<std::vector<Item>> ListArchive(const Item& item);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_INPUTS_ITEM_H_
