#include "specs/crysl/crysl_rule.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  weft::crysl::ReadRule({data, size}, "f").IgnoreError();
  return 0;
}
