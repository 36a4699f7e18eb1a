#ifndef WEFT_SPECS_CONFIG_SPEC_H_
#define WEFT_SPECS_CONFIG_SPEC_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "specs/config/config.h"
#include "specs/config/options.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft {

inline constexpr size_t kMaxSpecMebibytes = 4;

// What one spec file says, whatever its syntax.
struct Spec {
  Options monitor;
  std::vector<Injection> injections;
  std::vector<AcceptedHolder> accepted;
  std::vector<guards::Rule> rules;
  std::vector<Wrapper> wrappers;
  std::vector<ResourceEntry> resources;
  std::vector<ModelEntry> models;
  std::optional<MemDefenderConfig> memdefender;
  std::vector<SpecClass> classes;  // Those that some of `rules` were read from.
};

}  // namespace weft

#endif  // WEFT_SPECS_CONFIG_SPEC_H_
