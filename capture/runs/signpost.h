#ifndef WEFT_CAPTURE_RUNS_SIGNPOST_H_
#define WEFT_CAPTURE_RUNS_SIGNPOST_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How an agent tells where its captures go, without being asked: in the names of empty mappings,
// which /proc/PID/maps lists. They take no memory, descriptor or file, and end with the process.
//
// A name is `weft:START:INDEX:PART`. The parts make up the folder's path, in base 64.
namespace weft {

struct CaptureHome {
  int64_t start_ms = 0;  // Of the agent, as in its capture's name.
  std::string folder;    // Absolute, as the JVM sees it.
};

class Signpost {
 public:
  // Where the system refuses, there is none.
  explicit Signpost(const CaptureHome& home);
  Signpost(const Signpost&) = delete;
  Signpost& operator=(const Signpost&) = delete;
  ~Signpost();

 private:
  std::vector<void*> mappings_;
};

// The latest agent's, from the text of /proc/PID/maps.
std::optional<CaptureHome> ReadSignpost(std::string_view maps);

}  // namespace weft

#endif  // WEFT_CAPTURE_RUNS_SIGNPOST_H_
