#ifndef WEFT_REPORT_HTML_SHOWN_JVMS_H_
#define WEFT_REPORT_HTML_SHOWN_JVMS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.h"
#include "verdict/series/ownership.h"
#include "verdict/timelines.h"

namespace weft::html {

struct ShownJvm {
  const Capture* capture = nullptr;
  std::string name;  // Empty if the run has no other.
  std::vector<const Leak*> leaks;
  std::optional<verdict::HeapTimeline> heap;  // Of those leaks, if there is a census.
};

// The JVMs that get pictures, since a build may start hundreds. Those with leaks come first, and
// then the latest: a build tool's own JVM starts before the program. Heap dumps count as one.
std::vector<ShownJvm> JvmsToShow(const Report& report);

// From 1, as the page shows it.
inline int64_t NumberOf(const Leak& leak, const Report& report) {
  return &leak - report.leaks.data() + 1;
}

// The code that some shown JVM counts as the application's.
class Application {
 public:
  explicit Application(const std::vector<ShownJvm>& jvms);

  bool HasClass(std::string_view name) const;
  // A step of a path: `a.B.field`, or a phrase.
  bool HasStep(std::string_view step) const;

 private:
  std::vector<verdict::Ownership> ownerships_;
  // Of the JVMs that took no census, and so do not say where their classes came from.
  std::vector<std::string_view> main_packages_;
};

}  // namespace weft::html

#endif  // WEFT_REPORT_HTML_SHOWN_JVMS_H_
