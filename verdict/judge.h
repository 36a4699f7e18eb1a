#ifndef WEFT_VERDICT_JUDGE_H_
#define WEFT_VERDICT_JUDGE_H_

#include "capture/capture.h"
#include "verdict/judgement/judgement.h"

namespace weft {

// A pure function of the capture. It never reads injection's ground truth.
Judgement Judge(const Capture& capture);

}  // namespace weft

#endif  // WEFT_VERDICT_JUDGE_H_
