#include <CLI/CLI.hpp>

#include "analysis/command/sites_command.h"

namespace weft {

void AddSitesOptions(CLI::App& app, SitesOptions& options) {
  app.add_option("INPUT", options.inputs, "Classes, Java sources, folders, jars, wars or jmods")
      ->type_name("PATH")
      ->required();
  app.add_option("--sources", options.sources, "Show each site's code, from this folder or jar")
      ->type_name("DIR")
      ->allow_extra_args(false);
  app.add_option("--classpath", options.classpath, "Libraries that the inputs use")
      ->type_name("CP");
  app.add_option("--spec", options.specs,
                 "Adds its [[wrap]] sites and, to JSON, its guards' proofs and findings")
      ->type_name("SPEC")
      ->allow_extra_args(false);
  app.add_option("--format", options.format, "text, json or csv; by default that of -o, or text")
      ->type_name("FORMAT");
  app.add_option("-o,--output", options.output, "Write to this file")->type_name("FILE");
}

}  // namespace weft
