#ifndef WEFT_SPECS_CRYSL_ORDER_H_
#define WEFT_SPECS_CRYSL_ORDER_H_

#include <bitset>
#include <map>
#include <optional>
#include <vector>

// From an ORDER expression to a deterministic automaton, by Glushkov's construction.
namespace weft::crysl {

// State 0 is the first, and no event leads back to it.
struct Automaton {
  struct State {
    std::map<int, int> next;  // By event.
    bool accepts = false;
  };

  std::vector<State> states;
};

class OrderBuilder {
 public:
  static constexpr size_t kMostLabels = 255;
  static constexpr size_t kMostStates = 64;
  using Positions = std::bitset<kMostLabels + 1>;

  // A part of the expression.
  struct Part {
    bool optional = false;
    Positions first;
    Positions last;
  };

  // One mention of a label, which stands for any of `events`.
  Part Label(std::vector<int> events);
  Part Sequence(const Part& a, const Part& b);
  static Part Choice(const Part& a, const Part& b);
  // Lets it occur again, as `+` does.
  void Repeat(const Part& part);

  // Empty past either limit.
  std::optional<Automaton> Build(const Part& whole);

 private:
  void Link(const Positions& from, const Positions& to);

  // By position. The first stands for the start.
  std::vector<std::vector<int>> events_ = {{}};
  std::vector<Positions> follow_ = {{}};
  bool too_long_ = false;
};

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_ORDER_H_
