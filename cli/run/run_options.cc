#include "cli/run/run_options.h"

#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/metadata/metadata_json.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/config/scope.h"
#include "specs/load/load_config.h"

namespace weft {

absl::StatusOr<CheckedOptions> CheckOptions(const OptionValues& values) {
  Options options;
  for (const auto& [name, given] : values) {
    for (const std::string& value : given) {
      WEFT_RETURN_IF_ERROR(At(absl::StrCat("--", name), SetOption(name, value, options)));
    }
  }
  WEFT_ASSIGN_OR_RETURN(Config config, LoadConfig(options));
  WEFT_RETURN_IF_ERROR(Scope::Create(config).status());
  if (!config.sites.empty()) {
    WEFT_ASSIGN_OR_RETURN(Metadata metadata, ReadMetadata(config.sites));
    WEFT_RETURN_IF_ERROR(
        At(config.sites, AddSpecClasses(std::move(metadata.spec_classes), config)));
  }
  options.out = config.out;
  ResolvePaths(std::filesystem::current_path(), options);
  return CheckedOptions{std::move(options), std::move(config)};
}

}  // namespace weft
