#include "agent/settings.h"

#include <utility>

#include "analysis/metadata/metadata_json.h"
#include "classfile/status_macros.h"
#include "specs/agent_options.h"

namespace weft::agent {

absl::StatusOr<Settings> Settings::Load(std::string_view options) {
  WEFT_ASSIGN_OR_RETURN(Config config, ConfigFromAgentOptions(options));
  WEFT_ASSIGN_OR_RETURN(Scope scope, Scope::Create(config));
  Metadata metadata;
  if (!config.sites.empty()) {
    WEFT_ASSIGN_OR_RETURN(metadata, ReadMetadata(config.sites));
  }
  return Settings{std::move(config), std::move(scope), std::move(metadata)};
}

}  // namespace weft::agent
