#ifndef WEFT_VERDICT_ROUNDS_H_
#define WEFT_VERDICT_ROUNDS_H_

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "capture/capture.h"
#include "verdict/judgement/judgement.h"

// Judges a scenario from the censuses between rounds of it. Those have every node, so nothing is
// estimated: a structure leaks if it grows with each round, until it is larger than a small cache.
namespace weft::verdict {

// The most that a cache or a pool may gain before it stops, if the code shows no bound.
inline constexpr int64_t kSmallCacheEntries = 1024;
inline constexpr int64_t kSmallCacheBytes = 64 << 20;
inline constexpr int64_t kSmallPool = 128;  // Of threads, descriptors or class loaders.
inline constexpr int64_t kSmallBufferBytes = 16 << 10;
// Stands for all those once a scenario has proved slow.
inline constexpr int64_t kTinyCacheEntries = 16;

// A holder or a line that has gained in the latest round.
struct Rise {
  bool IsProved() const { return rounds >= kFewestRounds && excess > 1; }

  static constexpr size_t kFewestRounds = 3;

  std::string name;
  // In a row.
  size_t rounds = 0;
  int64_t runs = 0;
  double amount = 0;            // What it has now, in entries or bytes.
  double pieces = 0;            // The entries or acquisitions that it has gained.
  double excess = 0;            // Its gain, as a share of what a small cache might gain.
  bool may_be_garbage = false;  // Then it has no excess.
  bool in_leaps = false;        // All that it allocates may be a larger array now and then.
  bool in_step = false;  // It has gained an entry for nearly every run, and so is hardly chance.
};

struct RoundTerms {
  bool slow = false;
  bool collected = false;           // A collection ends each round.
  std::set<std::string> dismissed;  // By `Rise::name`.
};

class Rounds {
 public:
  // For a census after so many runs in all.
  static void Stamp(int64_t runs, Snapshot& snapshot, ResourceReading& reading);

  // It keeps a reference to `capture`, which has a reading with each of two or more censuses.
  Rounds(const Capture& capture, const RoundTerms& terms);
  ~Rounds();

  const std::vector<Rise>& rises() const { return rises_; }
  // As Java names them: those that hold the rises, and those that the rises are made of.
  std::set<std::string> Classes() const;
  // The verdicts on the rises that are proved, each with what grows along with it.
  std::vector<Leak> Leaks() const;

 private:
  struct Records;
  // What a node's growth explains of the growth further along its paths.
  enum class Cover : uint8_t { kNothing, kNumber, kAll };

  void AddStructures(const RoundTerms& terms);
  Cover AddStructure(int64_t id, Cover above, bool has_content, const RoundTerms& terms);
  void AddLines(const RoundTerms& terms);

  const std::unique_ptr<Records> records_;
  std::vector<Rise> rises_;
};

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_ROUNDS_H_
