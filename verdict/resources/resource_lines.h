#ifndef WEFT_VERDICT_RESOURCES_RESOURCE_LINES_H_
#define WEFT_VERDICT_RESOURCES_RESOURCE_LINES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/trend.h"
#include "capture/capture.h"
#include "verdict/judgement/judgement.h"
#include "verdict/series/ownership.h"

// What each line of code has of each resource, over a run.
namespace weft::verdict {

// The sum of some holdings at one reading.
struct Stock {
  Progress at;
  double amount = 0;
  double error = 0;
  double pieces = 0;
  double garbage = 0;
  double dropped = 0;
  double doubtful = 0;
  std::vector<const Holding*> holdings;
};

struct ResourceLine {
  const Stock& First() const { return stocks[trend.from]; }
  const Stock& Last() const { return stocks.back(); }
  double Gain(double Stock::*figure = &Stock::amount) const {
    return Last().*figure - First().*figure;
  }
  // By the wall clock.
  double PerSecond(double gain) const;

  Resource resource = Resource::kDirect;
  std::string within;              // As in `ResourceSource`.
  std::optional<SitePlace> place;  // It acquires, or makes the owners that do.
  std::vector<Stock> stocks;
  Trend trend;
  std::optional<int64_t> full_at_ms;  // When it reached its limit, and so stopped growing.
};

// Finds the application's line in a stack.
class LineFinder {
 public:
  LineFinder(const Capture& capture, const Ownership& ownership)
      : capture_(capture), ownership_(ownership) {}

  // The innermost of the frames that are most surely the application's.
  std::optional<SitePlace> In(const ResourceSource& source) const;

 private:
  bool CallsSuper(const SitePlace& frame, const SitePlace& callee) const;

  const Capture& capture_;
  const Ownership& ownership_;
};

// Over these readings of the capture, of which there is at least one.
std::vector<ResourceLine> LinesOver(const Capture& capture, const LineFinder& finder,
                                    const std::vector<const ResourceReading*>& readings);

// The shape of `figure` over the first `count` of the line's stocks.
Trend TrendOfLine(const ResourceLine& line, double Stock::*figure, size_t count);

// What it has gained of each kind, the most first.
std::vector<Taken> TakenBy(const ResourceLine& line, const ResourceSeries& series);

// Its sources, by their gain. With `made`, those that made the owners.
std::vector<std::pair<const ResourceSource*, int64_t>> SourcesOf(const ResourceLine& line,
                                                                 const ResourceSeries& series,
                                                                 bool made);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_RESOURCES_RESOURCE_LINES_H_
