#include "analysis/command/sites_command.h"

#include "absl/strings/str_cat.h"
#include "analysis/command/list_sites.h"
#include "analysis/command/tune_libc.h"
#include "analysis/metadata/metadata_writer.h"
#include "base/escaping.h"
#include "base/files/output.h"
#include "base/keep_until_exit.h"
#include "base/status_macros.h"

namespace weft {

absl::Status RunSites(const SitesOptions& options, std::ostream& out, std::ostream& err) {
  WEFT_ASSIGN_OR_RETURN(const size_t chosen,
                        ChooseFormat(options.format, options.output, kMetadataFormatNames));
  const auto format = static_cast<MetadataFormat>(chosen);
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, options.inputs));
  TuneLibc();
  std::vector<std::string> notes;
  auto& metadata = KeepUntilExit<Metadata>();
  WEFT_ASSIGN_OR_RETURN(metadata, ListSites(options, format == MetadataFormat::kJson, notes));
  WEFT_RETURN_IF_ERROR(WriteOutput(
      options.output, out, [&](std::ostream& target) { WriteMetadata(metadata, format, target); }));

  for (const Skipped& skipped : metadata.skipped) {
    notes.push_back(absl::StrCat("skipped ", skipped.class_name, skipped.method.empty() ? "" : "#",
                                 skipped.method, ": ", skipped.reason));
  }
  for (const std::string& note : notes) err << "weft: " << Printable(note) << '\n';
  return absl::OkStatus();
}

}  // namespace weft
