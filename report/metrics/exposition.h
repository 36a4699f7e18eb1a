#ifndef WEFT_REPORT_METRICS_EXPOSITION_H_
#define WEFT_REPORT_METRICS_EXPOSITION_H_

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Prometheus's text format, version 0.0.4.
namespace weft {

// A counter if its name ends in `_total`, and otherwise a gauge. Both texts are our own literals.
struct Metric {
  std::string_view name;
  std::string_view help;
};

// Names and values. A value may be anyone's text.
using Labels = std::vector<std::pair<std::string_view, std::string>>;

// Takes samples in any order, and writes those of each metric together. None has a timestamp, which
// the textfile collector would refuse.
class Exposition {
 public:
  // A long label loses its middle. Of samples whose labels are then the same, the first is kept.
  void Add(const Metric& metric, const Labels& labels, double value);

  std::string Text() const;

 private:
  struct Family {
    std::string_view help;
    std::map<std::string, double> samples;  // By their labels, as written.
  };

  std::map<std::string_view, Family> families_;
};

}  // namespace weft

#endif  // WEFT_REPORT_METRICS_EXPOSITION_H_
