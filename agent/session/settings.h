#ifndef WEFT_AGENT_SESSION_SETTINGS_H_
#define WEFT_AGENT_SESSION_SETTINGS_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "analysis/site.h"
#include "specs/config/config.h"
#include "specs/config/scope.h"

namespace weft::agent {

// All that the agent reads from its options and from files, before the program starts.
struct Settings {
  static absl::StatusOr<Settings> Load(std::string_view options);
  // For a JVM that only has weft-api.jar: nothing is woven, sampled, scheduled or written.
  static absl::StatusOr<Settings> ForAssertions();

  Config config;
  Scope scope;
  Metadata metadata;
  std::string run;  // The `run` option, or empty.
  bool for_assertions = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_SETTINGS_H_
