#include "agent/session/settings.h"

#include <utility>

#include "analysis/metadata/metadata_json.h"
#include "base/status_macros.h"
#include "specs/load/agent_options.h"
#include "specs/load/load_config.h"

namespace weft::agent {

absl::StatusOr<Settings> Settings::Load(std::string_view options) {
  WEFT_ASSIGN_OR_RETURN(Config config, ConfigFromAgentOptions(options));
  WEFT_ASSIGN_OR_RETURN(Scope scope, Scope::Create(config));
  Metadata metadata;
  if (!config.sites.empty()) {
    WEFT_ASSIGN_OR_RETURN(metadata, ReadMetadata(config.sites));
    WEFT_RETURN_IF_ERROR(AddSpecClasses(metadata.spec_classes, config));
  }
  return Settings{std::move(config), std::move(scope), std::move(metadata), RunNamedIn(options)};
}

absl::StatusOr<Settings> Settings::ForAssertions() {
  WEFT_ASSIGN_OR_RETURN(Settings settings, Load("exclude=**,indirect=off,interval=0"));
  settings.for_assertions = true;
  return settings;
}

}  // namespace weft::agent
