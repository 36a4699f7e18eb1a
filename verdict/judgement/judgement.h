#ifndef WEFT_VERDICT_JUDGEMENT_JUDGEMENT_H_
#define WEFT_VERDICT_JUDGEMENT_JUDGEMENT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/site.h"
#include "capture/heap_series.h"
#include "capture/resource_series.h"

namespace weft {

// What one site has made of a leak. The figures are from its samples.
struct LeakSite {
  SitePlace place;
  SiteKind kind = SiteKind::kNew;
  std::string type;
  bool buffer = false;  // It grows as one ever larger array, and not in number.
  int64_t live = 0;
  int64_t live_bytes = 0;
  int64_t live_bytes_error = 0;
  int64_t bytes_per_minute = 0;
  // The steps from a root to its objects: `a.B.CACHE`, `java.util.HashMap.table`. The first may be
  // a phrase such as `a local variable of a.B.run`.
  std::vector<std::string> path;
  std::vector<CallStack> stacks;  // The commonest first.
};

// The objects that one path leads to from a structure.
struct Held {
  int depth = 1;     // 1 for its entries and fields, 2 for theirs.
  std::string step;  // The last of the path: a field, or nothing for an array's elements.
  std::string type;  // That of most.
  int64_t objects = 0;
  int64_t bytes = 0;  // With all that is first reached through them.
};

// A holder's or a leak's place in its census.
struct Structure {
  std::vector<int64_t> nodes;
  std::string type;        // Of the first node's objects: `java.util.HashMap`.
  std::vector<Held> held;  // Below that node. By depth, then the heaviest first.
  int64_t count = 0;       // Of the first node's objects.
  int64_t links = 0;       // If it is a chain or a tree of objects like those: how many.
  bool in_entry = false;   // It lies in an entry of the holder, as a list in a map of lists does.
  // Only a dump shows what would be freed without it, and so how much of what is first reached
  // through it has another holder too.
  std::optional<int64_t> retained_bytes;
  int64_t shared_bytes = 0;
  std::string shared_with;  // The chief of those, if it is much.
};

// What a leak has acquired of one kind, and not released.
struct Taken {
  Resource resource = Resource::kDirect;
  std::string kind;
  int64_t amount = 0;  // In bytes or in number.
  int64_t error = 0;   // At 99%. 0 if every one was followed.
  int64_t pieces = 0;  // The owners, or else the acquisitions.
  double per_minute = 0;
};

// One structure that keeps growing, however many sites feed it; or one line that keeps acquiring a
// resource, with all that it takes along.
struct Leak {
  Resource resource = Resource::kHeap;
  std::vector<Taken> taken;  // Off the heap. Those of `resource` come first, the largest leading.
  std::vector<SitePlace> also_at;  // Other lines that acquire some of it.
  bool dropped = false;            // Nothing refers to them any more, so nothing can release them.
  std::optional<int64_t> metaspace_bytes;  // For class loaders: all that is in use.
  int64_t metaspace_bytes_per_minute = 0;
  std::optional<ResourceLimit> limit;  // What `exhausted_in_s` is about, unless that is the heap.

  std::optional<SitePlace> place;  // The application's line that feeds it.
  std::string type;                // Of its entries.
  bool buffer = false;
  // The site that makes its entries first, then by live bytes. Empty if no sample lay in it.
  std::vector<LeakSite> sites;
  std::vector<CallStack> stacks;    // Of `place`.
  std::optional<SitePlace> put_at;  // The line that puts entries in, if that is not `place`.

  std::string holder;  // The field that holds it, or a phrase.
  std::vector<std::string> path;
  std::vector<std::string> other_holders;  // Of the same entries.
  int64_t pid = 0;

  // The objects that are reached through it first. Only those of version 1 have an error.
  int64_t live = 0;
  int64_t live_bytes = 0;
  int64_t live_bytes_error = 0;
  bool counted = false;  // By a census.
  std::optional<int64_t> entries;
  int64_t bytes_per_minute = 0;
  bool per_run = false;  // All its rates are for one run of a scenario, and not for a minute.
  std::optional<int64_t> exhausted_in_s;  // From the census, at that rate.

  std::vector<FieldUse> holder_uses;  // From metadata.
  Structure structure;
  std::vector<AddingLine> added_at;  // From metadata, the likeliest first.
};

inline int64_t RetainedBytes(const Leak& leak) {
  return leak.structure.retained_bytes.value_or(leak.live_bytes);
}

// Of the leak's own resource, all kinds together. It has the first one's name.
Taken TotalTaken(const Leak& leak);

// The one that reaches its limit sooner, or else the faster.
bool IsMoreUrgent(const Leak& leak, const Leak& other);

// A structure that explains much of the heap, whether or not it grows.
struct Holder {
  std::string holder;
  std::vector<std::string> path;
  int64_t pid = 0;
  int64_t retained_bytes = 0;
  std::optional<int64_t> entries;
  std::vector<FieldUse> uses;
  Structure structure;
  std::vector<AddingLine> added_at;  // From metadata, the likeliest first.
};

// Growth that is no leak, and why.
struct Excused {
  std::string holder;
  int64_t retained_bytes = 0;
  std::string reason;          // A clause: `it is bounded by the check at a.B:12`.
  std::optional<Taken> taken;  // If it is off the heap. `holder` may then be a line.
};

// One part of a process's resident memory.
struct AccountPart {
  std::string_view name;
  int64_t bytes = 0;
  std::optional<int64_t> bytes_per_minute;  // If it grows steadily, and by much.
};

struct MemoryAccount {
  int64_t pid = 0;
  int64_t resident_bytes = 0;
  std::vector<AccountPart> parts;
};

// Leaking if there are `leaks`. Otherwise not leaking, unless `not_judged` says what is missing.
struct Judgement {
  std::string not_judged;   // A clause: `the run was too short`.
  std::vector<Leak> leaks;  // The most urgent first.
  std::vector<Excused> excused;
  std::vector<Holder> holders;     // The largest first.
  std::vector<std::string> notes;  // Sentences on what the answer rests on.
  std::optional<MemoryAccount> account;
};

}  // namespace weft

#endif  // WEFT_VERDICT_JUDGEMENT_JUDGEMENT_H_
