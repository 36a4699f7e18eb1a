#include "capture/runs/signpost.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <map>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace weft {
namespace {

constexpr size_t kPartLength = 200;  // A whole name may have 249 bytes.

void* MapNamed(const std::string& name) {
  const int file = static_cast<int>(syscall(SYS_memfd_create, name.c_str(), MFD_CLOEXEC));
  if (file < 0) return MAP_FAILED;
  void* const mapping = mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE, file, 0);
  close(file);
  return mapping;
}

}  // namespace

Signpost::Signpost(const CaptureHome& home) {
  const std::string text = absl::WebSafeBase64Escape(home.folder);
  for (size_t at = 0; at < text.size(); at += kPartLength) {
    void* const mapping = MapNamed(absl::StrCat("weft:", home.start_ms, ":", at / kPartLength, ":",
                                                text.substr(at, kPartLength)));
    if (mapping == MAP_FAILED) return;
    mappings_.push_back(mapping);
  }
}

Signpost::~Signpost() {
  for (void* const mapping : mappings_) munmap(mapping, 1);
}

std::optional<CaptureHome> ReadSignpost(std::string_view maps) {
  constexpr std::string_view kMark = " /memfd:weft:";
  std::map<int64_t, std::map<int, std::string_view>> parts;  // By start and index.
  for (const std::string_view line : absl::StrSplit(maps, '\n')) {
    const size_t at = line.find(kMark);
    if (at == line.npos) continue;
    const std::vector<std::string_view> fields =
        absl::StrSplit(absl::StripSuffix(line.substr(at + kMark.size()), " (deleted)"), ':');
    int64_t start_ms = 0;
    int index = 0;
    if (fields.size() == 3 && absl::SimpleAtoi(fields[0], &start_ms) &&
        absl::SimpleAtoi(fields[1], &index)) {
      parts[start_ms][index] = fields[2];
    }
  }
  if (parts.empty()) return std::nullopt;
  std::string text;
  for (const auto& [index, part] : parts.rbegin()->second) text += part;
  CaptureHome home{parts.rbegin()->first};
  if (!absl::WebSafeBase64Unescape(text, &home.folder)) return std::nullopt;
  return home;
}

}  // namespace weft
