#ifndef WEFT_VERDICT_LEFTOVERS_H_
#define WEFT_VERDICT_LEFTOVERS_H_

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "capture/capture.h"
#include "verdict/judgement/judgement.h"

// What the classes of a test suite leave behind.
namespace weft::verdict {

// What one holder or one line has gained.
struct Leftover {
  Leak leak;           // Says what, where and who holds it. Its figures are not used.
  int64_t amount = 0;  // In bytes, or in number for threads, descriptors and class loaders.
  int64_t entries = 0;
  int64_t in_set_up = 0;  // The part of `amount` from before the first test.
  bool is_applications = false;
  std::vector<std::string> test_classes;
};

struct ClassLeftovers {
  std::vector<Leftover> gains;          // The largest first.
  int64_t net_bytes = 0;                // Of all memory, with what shrank.
  std::map<std::string, int64_t> held;  // By each holder and line, at the end.
};

// `capture` has three censuses with every node: before the class, before its first test and after
// its last. `runner` has the methods, as `a.B.run`, whose locals belong to the test framework.
ClassLeftovers LeftoversOf(const Capture& capture, const std::set<std::string>& runner);

// Adds up what the classes leave, until that is too much.
class Suite {
 public:
  // Returns all that counts against the suite if that has passed a limit, and then starts afresh.
  std::vector<Leftover> Add(const std::string& test_class, const ClassLeftovers& left,
                            int64_t most_bytes);

 private:
  std::map<std::string, Leftover> sums_;
  int64_t net_bytes_ = 0;
};

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_LEFTOVERS_H_
