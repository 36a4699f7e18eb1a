#ifndef WEFT_REPORT_MERGE_ENTRY_MAKERS_H_
#define WEFT_REPORT_MERGE_ENTRY_MAKERS_H_

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "analysis/site.h"
#include "verdict/judgement/judgement.h"

namespace weft {

// The lines that make objects of the type of a structure's entries, or of what each entry has.
struct EntryMakers {
  std::set<SitePlace> all;
  // Those of the outermost type that is telling and has few lines.
  std::vector<SitePlace> telling;
};

EntryMakers FindEntryMakers(const Structure& structure, std::optional<int64_t> entries,
                            const Metadata& metadata);

// The few lines that feed a field by replacing what it has, as `text += more` does.
std::vector<SitePlace> FindStores(const std::string& holder, const Structure& structure,
                                  const Metadata& metadata);

}  // namespace weft

#endif  // WEFT_REPORT_MERGE_ENTRY_MAKERS_H_
