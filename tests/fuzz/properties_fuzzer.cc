#include "specs/memdefender/memdefender_spec.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  weft::ParseMemDefenderSpec({data, size}, "f").IgnoreError();
  return 0;
}
