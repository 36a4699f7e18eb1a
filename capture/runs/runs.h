#ifndef WEFT_CAPTURE_RUNS_RUNS_H_
#define WEFT_CAPTURE_RUNS_RUNS_H_

#include <vector>

#include "capture/runs/jvm_files.h"

namespace weft {

using RunFiles = std::vector<JvmFile>;

// Sorts the files of one folder into runs, the latest last. JVMs are of one run if:
// - they have the same `RunTies::id`, or one is `under` the id of the other;
// - one ran between the start and the end of the other's run;
// - neither has any ties, as in the captures of earlier releases.
// A file of unknown kind could be of any run, so it is put in the latest.
std::vector<RunFiles> GroupIntoRuns(std::vector<JvmFile> files);

}  // namespace weft

#endif  // WEFT_CAPTURE_RUNS_RUNS_H_
