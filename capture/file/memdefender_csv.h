#ifndef WEFT_CAPTURE_FILE_MEMDEFENDER_CSV_H_
#define WEFT_CAPTURE_FILE_MEMDEFENDER_CSV_H_

#include <string>

#include "capture/capture.h"

namespace weft {

// MemDefender's table: a row for each line and type. Under `count`, the cells that would need
// liveness are empty.
std::string MemDefenderCsv(const Capture& capture, bool header);

}  // namespace weft

#endif  // WEFT_CAPTURE_FILE_MEMDEFENDER_CSV_H_
