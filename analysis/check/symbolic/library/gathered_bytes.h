#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_GATHERED_BYTES_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_GATHERED_BYTES_H_

#include "analysis/check/symbolic/run.h"

// Bytes that are gathered piece by piece: in an array, a `ByteBuffer` or a `MessageDigest`. The
// last two have an array as their `kContents`, for as long as every write to them is in sight.
namespace weft::check {

// Writes `source` to some of `array`, or with `whole` to all of it.
void CopyContents(const Run& run, Heap& heap, NodeId array, NodeId source, bool whole);

// Does a call that makes or uses a buffer or a digest. Returns whether nothing is left to do.
bool GatherBytes(const Run& run, Heap& heap, Invocation& call);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_GATHERED_BYTES_H_
