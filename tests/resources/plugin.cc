// A library that is linked with an allocator of its own.

#include <cstdlib>

extern "C" {

extern int outstanding_blocks;

void* Take() { return std::malloc(8); }

int Drop(void* block) {
  std::free(block);
  return outstanding_blocks;
}

}  // extern "C"
