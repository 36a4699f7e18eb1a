#ifndef WEFT_REPORT_GROWTH_TREND_H_
#define WEFT_REPORT_GROWTH_TREND_H_

#include <cstdint>
#include <span>

#include "report/growth/growth.h"

namespace weft {

enum class Trend : uint8_t { kFading, kSteady, kRising };

// The course of survivors' births that best explains the samples of these consecutive parts, of
// which at least one has a sample. A part counts for as much as it was sampled, so a row that was
// followed exactly at first is judged by those parts, and not by one heavy sample later.
Trend LikeliestTrend(std::span<const Cohort> parts);

}  // namespace weft

#endif  // WEFT_REPORT_GROWTH_TREND_H_
