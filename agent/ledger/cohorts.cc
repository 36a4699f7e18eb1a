#include "agent/ledger/cohorts.h"

#include <algorithm>

namespace weft::agent {
namespace {

constexpr size_t kHandlesPerRow = 256;

// From 0 to just under 1.
double ShareOfRun(uint32_t tick, const Timeline& timeline) {
  return tick / (timeline.tick() + 1.0);
}

int CohortOf(const Record& record, const Timeline& timeline) {
  return static_cast<int>(ShareOfRun(record.born, timeline) * kCohorts);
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
  for (const Account& account : accounts) {
    for (const Record& step : account.size_steps) {
      row_of(step.account).size_steps.push_back({ShareOfRun(step.born, timeline), step.Bytes()});
    }
  }
  return run;
}

std::vector<std::vector<Handle>> ChooseHandles(const std::pmr::deque<Record>& records,
                                               size_t accounts, std::span<const Growth> rows,
                                               const Timeline& timeline, Random& random) {
  std::vector<size_t> positions(accounts, rows.size());
  for (size_t i = 0; i < rows.size(); ++i) positions[rows[i].number] = i;
  std::vector<std::vector<Handle>> chosen(rows.size());
  std::vector<double> seen(rows.size());  // How many records, or for a buffer the largest size.
  for (const Record& record : records) {
    const size_t i = positions[record.account];
    if (i == rows.size()) continue;
    const int cohort = CohortOf(record, timeline);
    if (rows[i].buffer) {
      if (record.Bytes() > seen[i]) chosen[i] = {record.handle};
      seen[i] = std::max(seen[i], record.Bytes());
    } else if (cohort >= rows[i].first_cohort && cohort < rows[i].end_cohort) {
      const auto slot = static_cast<size_t>(random.Fraction() * ++seen[i]);
      if (chosen[i].size() < kHandlesPerRow) {
        chosen[i].push_back(record.handle);
      } else if (slot < kHandlesPerRow) {
        chosen[i][slot] = record.handle;
      }
    }
  }
  return chosen;
}

}  // namespace weft::agent
