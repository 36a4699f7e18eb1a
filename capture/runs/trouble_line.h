#ifndef WEFT_CAPTURE_RUNS_TROUBLE_LINE_H_
#define WEFT_CAPTURE_RUNS_TROUBLE_LINE_H_

#include <string>
#include <string_view>
#include <vector>

// How a JVM tells its `weft run` why it leaves no capture, when the disk may take nothing at all:
// by a datagram to an abstract Unix socket, which needs no file.
namespace weft {

// Never waits, and does nothing unless a `TroubleLine` of that run is open.
void ReportTrouble(std::string_view run, std::string_view message);

class TroubleLine {
 public:
  // Where the system refuses, nothing is received, and the out folder is all there is to go by.
  explicit TroubleLine(std::string_view run);
  TroubleLine(const TroubleLine&) = delete;
  TroubleLine& operator=(const TroubleLine&) = delete;
  ~TroubleLine();

  // The messages since the last call. The system keeps at least the first ten.
  std::vector<std::string> Receive() const;

 private:
  int socket_;
};

}  // namespace weft

#endif  // WEFT_CAPTURE_RUNS_TROUBLE_LINE_H_
