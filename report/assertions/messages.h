#ifndef WEFT_REPORT_ASSERTIONS_MESSAGES_H_
#define WEFT_REPORT_ASSERTIONS_MESSAGES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "verdict/judgement/judgement.h"
#include "verdict/leftovers.h"

// What `weft.api.Memory` and the JUnit extension say.
namespace weft {

// `slow` says that the scenario was not run for long enough to fill a small cache.
std::string LeakMessage(const std::vector<Leak>& leaks, int64_t runs, bool slow);

// `path` is empty if the census could not see what keeps the object.
std::string UncollectedMessage(const std::string& type, const std::string& holder,
                               const std::vector<std::string>& path);

struct AllocatingLine {
  SitePlace place;
  std::string type;
  int64_t objects = 0;
  int64_t bytes = 0;
};

// The lines are the largest first.
std::string AllocationMessage(int64_t bytes, int64_t most_bytes,
                              const std::vector<AllocatingLine>& lines, bool estimated);

// Empty if the class left nothing worth telling.
std::string LeftoverMessage(const std::string& test_class,
                            const std::vector<verdict::Leftover>& gains);
std::string SuiteMessage(const std::vector<verdict::Leftover>& sums, int64_t most_bytes);

}  // namespace weft

#endif  // WEFT_REPORT_ASSERTIONS_MESSAGES_H_
