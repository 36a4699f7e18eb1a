// `weft sites` alone, for `bazel run //analysis:sites`.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "analysis/command/sites_command.h"
#include "base/escaping.h"
#include "base/files/output.h"

int main(int argc, char** argv) {
  constexpr int kBadInput = 2;
  weft::SurviveFileSizeLimit();
  // `bazel run` starts in the build's own tree, and relative paths are the user's.
  const char* folder = std::getenv("BUILD_WORKING_DIRECTORY");
  if (folder != nullptr && chdir(folder) != 0) {
    std::perror(folder);
    return kBadInput;
  }
  CLI::App app("Lists the places where a JVM program creates objects.", "sites");
  weft::SitesOptions options;
  weft::AddSitesOptions(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadInput;
  }
  const absl::Status status = weft::RunSites(options);
  if (status.ok()) return 0;
  std::cerr << "weft: " << weft::Printable(status.message()) << '\n';
  return kBadInput;
}
