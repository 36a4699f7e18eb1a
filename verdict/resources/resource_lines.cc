#include "verdict/resources/resource_lines.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <tuple>

#include "verdict/series/growth.h"

namespace weft::verdict {
namespace {

void AddHolding(const Holding& holding, Stock& stock) {
  stock.amount += static_cast<double>(holding.amount);
  stock.error = std::hypot(stock.error, holding.error);
  stock.pieces += static_cast<double>(holding.pieces);
  stock.garbage += static_cast<double>(holding.garbage);
  stock.dropped += static_cast<double>(holding.dropped);
  stock.doubtful += static_cast<double>(holding.doubtful);
  stock.holdings.push_back(&holding);
}

// Without a census, what may be garbage is so if nearly all was at the last.
void SettleDoubts(ResourceLine& line, const std::vector<const ResourceReading*>& readings) {
  constexpr double kGarbagePerKept = 9;
  bool was_garbage = false;
  for (size_t i = 0; i < readings.size(); ++i) {
    Stock& stock = line.stocks[i];
    if (readings[i]->counted) was_garbage = stock.garbage > stock.amount * kGarbagePerKept;
    if (!was_garbage || stock.doubtful < stock.amount) continue;
    stock.garbage += std::exchange(stock.amount, 0);
    stock.doubtful = stock.pieces = 0;
  }
}

}  // namespace

double ResourceLine::PerSecond(double gain) const {
  return gain * 1000 /
         static_cast<double>(
             std::max<int64_t>(full_at_ms.value_or(Last().at.uptime_ms) - First().at.uptime_ms, 1));
}

// A constructor that calls another without a `new` of that class only passes the work on.
bool LineFinder::CallsSuper(const SitePlace& frame, const SitePlace& callee) const {
  return frame.method == "<init>" && callee.method == "<init>" &&
         std::ranges::none_of(capture_.rows, [&](const Row& row) {
           return row.line == frame.line && row.type == callee.class_name &&
                  row.class_name == frame.class_name;
         });
}

std::optional<SitePlace> LineFinder::In(const ResourceSource& source) const {
  const std::vector<SitePlace>& frames = source.frames;
  if (frames.empty()) return std::nullopt;
  const auto rank = [&](const SitePlace& frame) { return ownership_.OfClass(frame.class_name); };
  // The first frame only hands it out, as does an overload that calls it.
  const auto caller = std::ranges::find_if(frames, [&](const SitePlace& frame) {
    return frame.class_name != frames.front().class_name || frame.method != frames.front().method;
  });
  if (caller == frames.end()) return frames.back();
  size_t best = std::ranges::max_element(caller, frames.end(), {}, rank) - frames.begin();
  while (best > 0 && best + 1 < frames.size() && rank(frames[best + 1]) == rank(frames[best]) &&
         CallsSuper(frames[best], frames[best - 1]))
    ++best;
  return frames[best];
}

std::vector<ResourceLine> LinesOver(const Capture& capture, const LineFinder& finder,
                                    const std::vector<const ResourceReading*>& readings) {
  const std::vector<ResourceSource>& sources = capture.resources->sources;
  std::vector<std::optional<SitePlace>> places;
  places.reserve(sources.size());
  for (const ResourceSource& source : sources) places.push_back(finder.In(source));
  std::vector<ResourceLine> lines;
  std::map<std::tuple<Resource, std::string_view, std::optional<SitePlace>, bool>, size_t> known;
  for (size_t i = 0; i < readings.size(); ++i) {
    for (const Holding& holding : readings[i]->holdings) {
      const ResourceSource& source = sources[holding.source];
      // A pool's stock grows for all who use the pool.
      const bool is_stock = !source.within.empty() && source.capped;
      const auto place = is_stock ? std::nullopt : places[holding.made_at.value_or(holding.source)];
      const auto [position, added] = known.try_emplace(
          {source.resource, source.within, place, source.kind == kGeneratedClass}, lines.size());
      if (added) {
        lines.push_back({source.resource, source.within, place});
        for (const ResourceReading* reading : readings)
          lines.back().stocks.push_back({reading->at});
      }
      AddHolding(holding, lines[position->second].stocks[i]);
    }
  }
  for (ResourceLine& line : lines) {
    SettleDoubts(line, readings);
    line.trend = TrendOfLine(line, &Stock::amount, readings.size());
  }
  return lines;
}

Trend TrendOfLine(const ResourceLine& line, double Stock::*figure, size_t count) {
  Readings readings;
  std::vector<double> amounts;
  for (const Stock& stock : std::span(line.stocks).first(count)) {
    readings.push_back({.at = stock.at, .bytes = IsInBytes(line.resource) ? stock.*figure : 0});
    amounts.push_back(stock.*figure);
  }
  return TrendInRun(readings, amounts);
}

std::vector<Taken> TakenBy(const ResourceLine& line, const ResourceSeries& series) {
  std::map<std::string_view, std::pair<Stock, Stock>> by_kind;
  for (const Holding* holding : line.First().holdings)
    AddHolding(*holding, by_kind[series.sources[holding->source].kind].first);
  for (const Holding* holding : line.Last().holdings)
    AddHolding(*holding, by_kind[series.sources[holding->source].kind].second);
  std::vector<Taken> taken;
  for (const auto& [kind, stocks] : by_kind) {
    const auto& [first, last] = stocks;
    if (last.amount <= first.amount) continue;
    taken.push_back({line.resource, std::string(kind), std::llround(last.amount),
                     std::llround(last.error), std::llround(last.pieces),
                     line.PerSecond(last.amount - first.amount) * 60});
  }
  std::ranges::stable_sort(taken, std::greater(), &Taken::per_minute);
  return taken;
}

std::vector<std::pair<const ResourceSource*, int64_t>> SourcesOf(const ResourceLine& line,
                                                                 const ResourceSeries& series,
                                                                 bool made) {
  std::map<int64_t, int64_t> gains;
  const auto number = [&](const Holding* holding) {
    return made ? holding->made_at.value_or(holding->source) : holding->source;
  };
  std::map<int64_t, int64_t> pieces;
  for (const Holding* holding : line.Last().holdings) {
    gains[number(holding)] += holding->amount;
    pieces[number(holding)] += holding->pieces;
  }
  for (const Holding* holding : line.First().holdings) gains[number(holding)] -= holding->amount;
  std::multimap<int64_t, int64_t, std::greater<>> by_gain;
  for (const auto& [source, gain] : gains) by_gain.emplace(gain, source);
  std::vector<std::pair<const ResourceSource*, int64_t>> sources;
  for (const auto& [gain, source] : by_gain) {
    if (gain > 0) sources.emplace_back(&series.sources[source], pieces[source]);
  }
  return sources;
}

}  // namespace weft::verdict
