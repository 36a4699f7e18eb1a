#include "agent/recording/metrics_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "agent/recording/spare_descriptors.h"
#include "base/files/messages.h"
#include "base/files/pending_file.h"
#include "capture/runs/jvm_files.h"
#include "report/metrics/metrics.h"

namespace weft::agent {
namespace {

// A collector runs as another user, so it is the folder's mode that keeps others out. An empty file
// is a valid one, and hands its mode down to those that replace it.
void CreateReadable(const std::string& path) {
  constexpr mode_t kMode = 0644;
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kMode);
  if (file < 0) return;
  fchmod(file, kMode);
  close(file);
}

// A service that is killed and started again within one run would pile them up.
void RemoveThoseOfEndedJvms(const std::string& folder) {
  for (const JvmFile& file : ListJvmFiles(folder).value_or(std::vector<JvmFile>())) {
    if (file.kind == JvmFile::Kind::kCapture && !file.running)
      unlink(MetricsPath(folder, file.pid, file.start_ms).c_str());
  }
}

}  // namespace

MetricsFile::MetricsFile(std::string folder, int64_t start_ms)
    : folder_(std::move(folder)), path_(MetricsPath(folder_, getpid(), start_ms)) {}

void MetricsFile::Replace(const Capture& capture) noexcept try {
  const std::string text = PrometheusText({&capture, 1});
  absl::Status written;
  WithSpareDescriptors([&] {
    if (!std::exchange(tidied_, true)) RemoveThoseOfEndedJvms(folder_);
    written = Write(text);
  });
  if (!written.ok() && !std::exchange(failed_, true))
    Say(absl::StrCat("no metrics were written: ", written.message()));
} catch (...) {
  if (!std::exchange(failed_, true))
    std::fputs("weft: no metrics were written: the capture could not be judged\n", stderr);
}

absl::Status MetricsFile::Write(const std::string& text) const {
  PendingFile file(path_);
  file.Append(text);
  if (file.error() == 0) CreateReadable(path_);
  file.KeepPermissions();
  return file.Commit() == 0 ? absl::OkStatus() : FileError(path_, file.error());
}

void MetricsFile::Remove() const { unlink(path_.c_str()); }

}  // namespace weft::agent
