#ifndef WEFT_REPORT_TESTING_TEST_CAPTURES_H_
#define WEFT_REPORT_TESTING_TEST_CAPTURES_H_

#include <utility>
#include <vector>

#include "capture/file/capture_reader.h"
#include "report/merge/merge.h"

namespace weft {

inline Capture Sample() { return ReadCapture("capture/testdata/version1.json").value(); }

inline Report Merged(std::vector<Capture> captures) {
  return MergeCaptures(std::move(captures)).value();
}

}  // namespace weft

#endif  // WEFT_REPORT_TESTING_TEST_CAPTURES_H_
