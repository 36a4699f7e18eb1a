#ifndef WEFT_REPORT_MERGE_BLIND_SPOTS_H_
#define WEFT_REPORT_MERGE_BLIND_SPOTS_H_

#include <string>
#include <vector>

#include "capture/capture.h"
#include "report/report.h"

namespace weft {

// Fills the blind spots of a `report` that has the `not_judged` of `captures`.
//
// Each JVM that ran code in scope must have been watched to its end. One that ran none, such as a
// build tool outside the scope, is neither a blind spot nor a sign that anything was looked at.
void FindBlindSpots(const std::vector<Capture>& captures, Report& report);

// One that could hide a leak and a violation alike.
void AddBlindSpot(const std::string& spot, Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_MERGE_BLIND_SPOTS_H_
