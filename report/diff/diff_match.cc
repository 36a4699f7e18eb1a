#include "report/diff/diff_match.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/strings/match.h"

namespace weft {
namespace {

using Rows = std::vector<const Row*>;
using Key =
    std::tuple<std::string_view, std::string_view, std::string_view, SiteKind, std::string_view>;
// For each class, how far the sites that were matched for sure have moved, by their earlier line.
using Shifts = std::map<std::string_view, std::map<int, int>>;

struct Group {
  Rows before;
  Rows after;
};

// javac writes `lambda$open$0`, scalac `$anonfun$open$1` and kotlinc `open$lambda$0`.
std::string_view Unnumbered(std::string_view method) {
  if (!absl::StrContains(method, "lambda$") && !absl::StrContains(method, "$lambda") &&
      !method.starts_with("$anonfun$")) {
    return method;
  }
  return method.substr(0, method.find_last_not_of("0123456789$") + 1);
}

std::map<Key, Group> GroupRows(const Report& before, const Report& after) {
  using Method = std::tuple<std::string_view, std::string_view, std::string_view>;
  const auto method_of = [](const Row& row) {
    return Method(row.class_name, Unnumbered(row.method), row.descriptor);
  };
  std::set<Method> earlier;
  std::set<Method> in_both;
  for (const Entry& entry : before.entries) earlier.insert(method_of(entry.row));
  for (const Entry& entry : after.entries) {
    if (earlier.contains(method_of(entry.row))) in_both.insert(method_of(entry.row));
  }
  std::map<Key, Group> groups;
  for (const auto& [report, side] :
       {std::pair(&before, &Group::before), std::pair(&after, &Group::after)}) {
    for (const Entry& entry : report->entries) {
      const Row& row = entry.row;
      auto [class_name, method, descriptor] = method_of(row);
      if (!in_both.contains(method_of(row))) descriptor = {};
      (groups[{class_name, method, descriptor, row.kind, row.type}].*side).push_back(&row);
    }
  }
  const auto position = [](const Row* row) {
    return std::tie(row->line, row->method, row->descriptor, row->bci);
  };
  for (auto& [key, group] : groups) {
    std::ranges::sort(group.before, {}, position);
    std::ranges::sort(group.after, {}, position);
  }
  return groups;
}

int Position(const Row* row) { return row->line.value_or(row->bci.value_or(0)); }

// Where `row` would be now, had it moved like the sure site before it, or else the one after it.
int64_t Expected(const Row* row, const std::map<int, int>& shifts) {
  if (shifts.empty()) return Position(row);
  auto nearest = shifts.upper_bound(Position(row));
  if (nearest != shifts.begin()) --nearest;
  return int64_t{Position(row)} + nearest->second;
}

// For each of `few`, the index of its partner in `many`: in order, with the least total distance.
std::vector<size_t> Align(const std::vector<int64_t>& few, const std::vector<int64_t>& many) {
  const size_t slack = many.size() - few.size();
  // The least cost of pairing `few` from i on, once `skipped` of `many` have been passed over.
  std::vector cost(few.size() + 1, std::vector<int64_t>(slack + 1));
  const auto paired = [&](size_t i, size_t skipped) {
    return std::abs(few[i] - many[i + skipped]) + cost[i + 1][skipped];
  };
  for (size_t i = few.size(); i-- > 0;) {
    cost[i][slack] = paired(i, slack);
    for (size_t skipped = slack; skipped-- > 0;) {
      cost[i][skipped] = std::min(paired(i, skipped), cost[i][skipped + 1]);
    }
  }
  std::vector<size_t> partners;
  for (size_t i = 0, skipped = 0; i < few.size(); ++i) {
    while (cost[i][skipped] != paired(i, skipped)) ++skipped;
    partners.push_back(i + skipped);
  }
  return partners;
}

// The earlier row, or null, for each later one of a group.
Rows Partners(const Group& group, const std::map<int, int>& shifts) {
  std::vector<int64_t> expected;
  std::vector<int64_t> actual;
  expected.reserve(group.before.size());
  actual.reserve(group.after.size());
  for (const Row* row : group.before) expected.push_back(Expected(row, shifts));
  for (const Row* row : group.after) actual.push_back(Position(row));
  Rows partners(actual.size());
  size_t next = 0;
  if (expected.size() <= actual.size()) {
    for (const size_t later : Align(expected, actual)) partners[later] = group.before[next++];
  } else {
    for (const size_t earlier : Align(actual, expected)) partners[next++] = group.before[earlier];
  }
  return partners;
}

}  // namespace

std::vector<RowMatch> MatchRows(const Report& before, const Report& after) {
  const std::map<Key, Group> groups = GroupRows(before, after);
  Shifts shifts;
  for (const auto& [key, group] : groups) {
    if (group.before.size() != group.after.size()) continue;
    for (size_t i = 0; i < group.before.size(); ++i) {
      const Row* row = group.before[i];
      if (row->line && group.after[i]->line) {
        shifts[row->class_name][Position(row)] = Position(group.after[i]) - Position(row);
      }
    }
  }
  std::vector<RowMatch> matches;
  for (const auto& [key, group] : groups) {
    const Rows partners = Partners(group, shifts[std::get<0>(key)]);
    const bool guessed = !group.before.empty() && group.before.size() != group.after.size();
    for (size_t i = 0; i < partners.size(); ++i)
      matches.push_back({partners[i], group.after[i], guessed});
  }
  return matches;
}

}  // namespace weft
