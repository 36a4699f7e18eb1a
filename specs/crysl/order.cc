#include "specs/crysl/order.h"

#include <algorithm>

namespace weft::crysl {

OrderBuilder::Part OrderBuilder::Label(std::vector<int> events) {
  too_long_ |= events_.size() > kMostLabels;
  if (too_long_) return {};
  const Positions position = Positions().set(events_.size());
  events_.push_back(std::move(events));
  follow_.emplace_back();
  return {false, position, position};
}

void OrderBuilder::Link(const Positions& from, const Positions& to) {
  for (size_t position = 0; position < follow_.size(); ++position) {
    if (from[position]) follow_[position] |= to;
  }
}

OrderBuilder::Part OrderBuilder::Sequence(const Part& a, const Part& b) {
  Link(a.last, b.first);
  return {a.optional && b.optional, a.optional ? a.first | b.first : a.first,
          b.optional ? a.last | b.last : b.last};
}

OrderBuilder::Part OrderBuilder::Choice(const Part& a, const Part& b) {
  return {a.optional || b.optional, a.first | b.first, a.last | b.last};
}

void OrderBuilder::Repeat(const Part& part) { Link(part.last, part.first); }

std::optional<Automaton> OrderBuilder::Build(const Part& whole) {
  const Positions start = Positions().set(0);
  const Positions ends = Sequence({false, start, start}, whole).last;
  Automaton automaton;
  std::vector<Positions> sets = {start};
  for (size_t state = 0; state < sets.size(); ++state) {
    if (too_long_ || sets.size() > kMostStates) return std::nullopt;
    Positions following;
    for (size_t position = 0; position < follow_.size(); ++position) {
      if (sets[state][position]) following |= follow_[position];
    }
    std::map<int, Positions> by_event;
    for (size_t position = 0; position < follow_.size(); ++position) {
      if (!following[position]) continue;
      for (const int event : events_[position]) by_event[event].set(position);
    }
    automaton.states.push_back({.accepts = (sets[state] & ends).any()});
    for (const auto& [event, positions] : by_event) {
      const size_t next = std::ranges::find(sets, positions) - sets.begin();
      if (next == sets.size()) sets.push_back(positions);
      automaton.states.back().next[event] = static_cast<int>(next);
    }
  }
  return automaton;
}

}  // namespace weft::crysl
