#include "analysis/check/checker.h"
#include "specs/load/load_config.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const weft::Config config =
      weft::LoadConfig({.specs = {"jdk", "jdk-strict", "crypto", "leaks"}}).value();
  const auto file = weft::classfile::ClassFile::Parse({data, size});
  if (file.ok()) weft::check::CheckClasses(std::array{&*file}, {}, config).IgnoreError();
  return 0;
}
