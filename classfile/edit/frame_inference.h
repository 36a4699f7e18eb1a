#ifndef WEFT_CLASSFILE_EDIT_FRAME_INFERENCE_H_
#define WEFT_CLASSFILE_EDIT_FRAME_INFERENCE_H_

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/class_file.h"
#include "classfile/code.h"
#include "classfile/stack_map.h"

namespace weft::classfile {

// Returns `frames`, each in its full form, with one added before each of the `instructions`
// (ascending positions) that has none.
//
// A new frame is what the type checker of JVMS 4.10.1 has at that point: the nearest earlier frame,
// run forward. Nothing is merged on the way, so no class hierarchy is needed.
absl::StatusOr<std::vector<Frame>> AddFrames(ClassFile& file, const Member& method,
                                             const Code& code, std::vector<Frame> frames,
                                             const std::vector<size_t>& instructions);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_EDIT_FRAME_INFERENCE_H_
