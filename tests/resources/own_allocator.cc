// An allocator of one block, for plugin.cc.

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int outstanding_blocks = 0;

void* malloc(size_t /*bytes*/) {
  alignas(16) static char block[64];
  ++outstanding_blocks;
  return block;
}

void free(void* /*block*/) { --outstanding_blocks; }

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
