#include "analysis/command/sites_command.h"

#include <malloc.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "analysis/command/keep_until_exit.h"
#include "analysis/command/list_sites.h"
#include "analysis/metadata/escaping.h"
#include "analysis/metadata/metadata_writer.h"
#include "classfile/status_macros.h"
#include "specs/messages.h"

namespace weft {
namespace {

absl::StatusOr<MetadataFormat> ChooseFormat(const SitesOptions& options) {
  if (!options.format.empty()) {
    const auto format = EnumNamed<MetadataFormat>(kMetadataFormatNames, options.format);
    if (format) return *format;
    return At("--format", UnknownWordError("format", options.format, kMetadataFormatNames));
  }
  const std::string extension =
      absl::AsciiStrToLower(std::filesystem::path(options.output).extension().string());
  if (extension.empty() || extension == ".txt") return MetadataFormat::kText;
  const auto format = EnumNamed<MetadataFormat>(kMetadataFormatNames, extension.substr(1));
  if (format) return *format;
  return absl::InvalidArgumentError(absl::StrCat(
      options.output, ": its extension is not .txt, .json or .csv; choose one with --format"));
}

absl::Status CheckOutput(const SitesOptions& options) {
  for (const std::string& input : options.inputs) {
    std::error_code error;
    if (std::filesystem::equivalent(input, options.output, error)) {
      return absl::InvalidArgumentError(absl::StrCat(input, ": -o would overwrite this input"));
    }
  }
  return absl::OkStatus();
}

void TuneLibc() {
  // Else a thread's heap grows by one system call for each page.
  mallopt(M_TOP_PAD, 16 << 20);
  // libzip converts each entry's date, and without TZ each conversion looks for the zone's file.
  setenv("TZ", "UTC0", /*replace=*/1);
}

}  // namespace

absl::Status RunSites(const SitesOptions& options, std::ostream& out, std::ostream& err) {
  WEFT_ASSIGN_OR_RETURN(const MetadataFormat format, ChooseFormat(options));
  WEFT_RETURN_IF_ERROR(CheckOutput(options));
  TuneLibc();
  std::vector<std::string> notes;
  auto& metadata = KeepUntilExit<Metadata>();
  WEFT_ASSIGN_OR_RETURN(metadata, ListSites(options, notes));

  std::ofstream file;
  if (!options.output.empty()) {
    file.open(options.output, std::ios::binary);
    if (!file) return FileError(options.output, errno);
  }
  std::ostream& target = options.output.empty() ? out : file;
  WriteMetadata(metadata, format, target);
  if (!target.flush()) {
    return absl::DataLossError(absl::StrCat(options.output.empty() ? "stdout" : options.output,
                                            ": not all of the output could be written"));
  }

  for (const Skipped& skipped : metadata.skipped) {
    notes.push_back(absl::StrCat("skipped ", skipped.class_name, skipped.method.empty() ? "" : "#",
                                 skipped.method, ": ", skipped.reason));
  }
  for (const std::string& note : notes) err << "weft: " << Printable(note) << '\n';
  return absl::OkStatus();
}

}  // namespace weft
