#include "tests/bench/workloads.h"

#include <filesystem>

namespace weft::bench {

Command With(Command flags, const Command& more) {
  flags.insert(flags.end(), more.begin(), more.end());
  return flags;
}

Command JavaCommand(const Setup& setup, const Command& flags, const Command& program) {
  return With(With({setup.java}, flags), With({"-cp", setup.class_path}, program));
}

Outcome RunWorkload(const Setup& setup, const Command& flags, const Command& arguments) {
  return Run(JavaCommand(setup, flags, With({"bench.Workloads"}, arguments)));
}

std::string WideJar(const Setup& setup) {
  const std::filesystem::path jar = std::filesystem::absolute("wide.jar");
  if (!std::filesystem::exists(jar)) Run(JavaCommand(setup, {}, {"bench.WideJar", jar, "20000"}));
  return jar;
}

}  // namespace weft::bench
