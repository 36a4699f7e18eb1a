#ifndef WEFT_REPORT_MERGE_HOLDER_LINES_H_
#define WEFT_REPORT_MERGE_HOLDER_LINES_H_

#include <optional>
#include <string>
#include <vector>

#include "analysis/site.h"
#include "verdict/judgement/judgement.h"

namespace weft {

// What the heap alone shows of a holder or a leak.
struct HeldStructure {
  const std::string& holder;
  const std::vector<std::string>& path;
  std::optional<int64_t> entries;
  const Structure& structure;
};

struct HolderLines {
  std::vector<AddingLine> added_at;   // The likeliest first.
  std::vector<SitePlace> removed_at;  // From calls, so without those among the holder's own uses.
  bool tied = false;                  // The first of `added_at` is no likelier than another.
};

// The lines that fill a structure, from the best evidence that there is: those that add to its
// field or call the object there; else those that call the JDK's method for such a structure; else
// those that make its entries, or what its field has. `uses` are those of the holder's field.
HolderLines FindHolderLines(const HeldStructure& held, const std::vector<FieldUse>& uses,
                            const Metadata& metadata);

}  // namespace weft

#endif  // WEFT_REPORT_MERGE_HOLDER_LINES_H_
