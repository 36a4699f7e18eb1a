#include "agent/ledger/cohorts.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace weft::agent {
namespace {

// Every part gets a few picks, and the rest go by the parts' sizes.
constexpr double kPicksPerPart = 8;
constexpr double kPicksBySize = 160;
// Levels take memory, and say nothing of a row with fewer.
constexpr int64_t kLeastSamplesForLevels = 5;

// From 0 to just under 1.
double ShareOfRun(uint32_t tick, const Timeline& timeline) {
  return tick / (timeline.tick() + 1.0);
}

int CohortOf(const Record& record, const Timeline& timeline) {
  return static_cast<int>(ShareOfRun(record.born, timeline) * kCohorts);
}

std::vector<Level> LevelsOf(const Account& account, const Timeline& timeline) {
  std::vector<Level> levels;
  const std::vector<GenerationSpan>& spans = timeline.spans();
  auto period = account.history.begin();
  double bytes = 0;
  for (size_t span = 0; span + 2 < spans.size(); ++span) {
    for (; period != account.history.end() && period->generation <= spans[span].last; ++period)
      bytes = period->live_bytes;
    const Level level{ShareOfRun(timeline.FirstTick(span + 1), timeline), bytes};
    if (levels.empty() || std::floor(levels.back().at * kCohorts) < std::floor(level.at * kCohorts))
      levels.push_back(level);
  }
  return levels;
}

}  // namespace

RunHistory HistoryOf(const std::pmr::deque<Record>& records, const std::vector<Account>& accounts,
                     const Timeline& timeline) {
  RunHistory run{timeline.settled_ms(), timeline.settled_collections()};
  for (int cohort = 0; cohort < kCohorts; ++cohort) {
    const auto tick = static_cast<uint32_t>(int64_t{timeline.tick()} * cohort / kCohorts);
    run.collections_since[cohort] = timeline.current() - timeline.SpanAt(tick).last;
  }
  constexpr size_t kNone = SIZE_MAX;
  std::vector<size_t> positions(accounts.size(), kNone);
  const auto row_of = [&](uint32_t number) -> RowHistory& {
    if (positions[number] == kNone) {
      positions[number] = run.rows.size();
      run.rows.push_back({number, &accounts[number].tally->identity, accounts[number].died_old});
    }
    return run.rows[positions[number]];
  };
  for (const Record& record : records) {
    RowHistory& row = row_of(record.account);
    Cohort& cohort = row.cohorts[CohortOf(record, timeline)];
    cohort.objects += record.weight;
    cohort.bytes += record.weight * record.Bytes();
    ++cohort.samples;
    cohort.variance += record.weight * (record.weight - 1.0);
    row.largest_live_bytes = std::max(row.largest_live_bytes, record.Bytes());
  }
  for (RowHistory& row : run.rows) {
    if (Sum(row, 0, kCohorts).samples >= kLeastSamplesForLevels)
      row.levels = LevelsOf(accounts[row.number], timeline);
  }
  for (const Account& account : accounts) {
    for (const Record& step : account.size_steps) {
      row_of(step.account).size_steps.push_back({ShareOfRun(step.born, timeline), step.Bytes()});
    }
  }
  return run;
}

std::vector<std::vector<Pick>> ChoosePicks(const std::pmr::deque<Record>& records, size_t accounts,
                                           std::span<const Growth> rows, const Timeline& timeline,
                                           Random& random) {
  std::vector<size_t> positions(accounts, rows.size());
  for (size_t i = 0; i < rows.size(); ++i) positions[rows[i].number] = i;
  std::vector<std::array<std::vector<const Record*>, kCohorts>> parts(rows.size());
  for (const Record& record : records) {
    const size_t i = positions[record.account];
    if (i < rows.size()) parts[i][CohortOf(record, timeline)].push_back(&record);
  }
  std::vector<std::vector<Pick>> picks(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    double all = 0;
    for (const auto& part : parts[i]) all += static_cast<double>(part.size());
    for (int cohort = 0; cohort < kCohorts; ++cohort) {
      const std::vector<const Record*>& part = parts[i][cohort];
      auto left = static_cast<double>(part.size());
      double wanted = rows[i].buffer
                          ? left
                          : std::min(left, std::floor(kPicksPerPart + kPicksBySize * left / all));
      const double chance = wanted / std::max(left, 1.0);
      for (const Record* record : part) {
        if (random.Fraction() * left-- >= wanted) continue;
        --wanted;
        const double objects = record->weight / chance;
        picks[i].push_back({record->handle, cohort, chance, objects, objects * record->Bytes()});
      }
    }
    if (rows[i].buffer && !picks[i].empty()) {
      picks[i] = {std::ranges::max(picks[i], {},
                                   [](const Pick& pick) { return pick.bytes / pick.objects; })};
    }
  }
  return picks;
}

}  // namespace weft::agent
