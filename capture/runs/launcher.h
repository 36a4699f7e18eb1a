#ifndef WEFT_CAPTURE_RUNS_LAUNCHER_H_
#define WEFT_CAPTURE_RUNS_LAUNCHER_H_

#include "capture/capture.h"

namespace weft {

// The `id` and `under` of this process, from its ancestors. The `id` names the `weft` command above
// it, or else the JVM that started it, directly or through `sh -c`, as a build tool starts a fork.
RunTies TiesToLauncher();

}  // namespace weft

#endif  // WEFT_CAPTURE_RUNS_LAUNCHER_H_
