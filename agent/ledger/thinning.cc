#include "agent/ledger/thinning.h"

#include <algorithm>

namespace weft::agent {
namespace {

// The most records that a row may keep, if all together are to fit `target`.
double FairShare(std::vector<size_t> counts, size_t target) {
  std::ranges::sort(counts);
  size_t rows = counts.size();
  for (const size_t count : counts) {
    if (count * rows > target) return static_cast<double>(target) / static_cast<double>(rows);
    target -= count;
    --rows;
  }
  return static_cast<double>(counts.back());
}

}  // namespace

void Thin(size_t target, std::pmr::deque<Record>& records, std::vector<Account>& accounts,
          Random& random, std::pmr::deque<Handle>& released) {
  std::vector<size_t> counts(accounts.size());
  std::vector<double> bytes(accounts.size());
  for (const Record& record : records) {
    ++counts[record.account];
    bytes[record.account] += record.weight * record.Bytes();
  }
  const double share = FairShare(counts, target);
  std::erase_if(records, [&](Record& record) {
    if (static_cast<double>(counts[record.account]) <= share) return false;
    const double stands_for = record.weight * record.Bytes();
    const double threshold = bytes[record.account] / share;
    if (stands_for >= threshold) return false;
    Account& account = accounts[record.account];
    const auto weight = static_cast<float>(threshold / record.Bytes());
    account.tally->RaiseWeight(weight);
    account.largest_sampled_bytes = std::max(account.largest_sampled_bytes, record.Bytes());
    const bool dropped = random.Fraction() * threshold >= stands_for;
    account.live_bytes += (dropped ? 0 : threshold) - stands_for;
    if (dropped) released.push_back(record.handle);
    record.weight = weight;
    return dropped;
  });
}

std::vector<Record> Subsample(size_t most, const std::pmr::deque<Record>& records, size_t accounts,
                              Random& random) {
  if (records.size() <= most) return {records.begin(), records.end()};
  std::vector<size_t> counts(accounts);
  for (const Record& record : records) ++counts[record.account];
  const double share = FairShare(counts, most);
  std::vector<Record> sample;
  for (const Record& record : records) {
    const double one_in = std::max(static_cast<double>(counts[record.account]) / share, 1.0);
    if (random.Fraction() * one_in < 1)
      sample.emplace_back(record).weight *= static_cast<float>(one_in);
  }
  return sample;
}

}  // namespace weft::agent
