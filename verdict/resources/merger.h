#ifndef WEFT_VERDICT_RESOURCES_MERGER_H_
#define WEFT_VERDICT_RESOURCES_MERGER_H_

#include <optional>

#include "verdict/heap/heap_leaks.h"
#include "verdict/resources/resource_suspect.h"

namespace weft::verdict {

// Makes one verdict of several, with the line and the holder that say most.
class Merger {
 public:
  explicit Merger(const Ownership& ownership) : ownership_(ownership) {}

  void TakeResource(const ResourceSuspect& suspect, Leak& leak) const;
  void TakeHeap(Findings::Finding heap, Findings::Finding& finding) const;
  void TakeLine(const Leak& from, Leak& leak) const;

  // A holder that is a phrase is no field of anyone's.
  Rank RankOfHolder(const Leak& leak) const;
  bool HasOwnHolder(const Leak& leak) const { return ownership_.IsApplication(RankOfHolder(leak)); }
  bool IsApplications(const std::optional<SitePlace>& place) const;

 private:
  bool IsMadeByLibrary(const Leak& leak) const;
  bool SaysMore(const Leak& other, const Leak& leak) const;
  void TakeHolder(const Leak& from, Leak& leak) const;

  const Ownership& ownership_;
};

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_RESOURCES_MERGER_H_
