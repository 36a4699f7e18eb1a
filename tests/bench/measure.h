#ifndef WEFT_TESTS_BENCH_MEASURE_H_
#define WEFT_TESTS_BENCH_MEASURE_H_

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace weft::bench {

using Command = std::vector<std::string>;

// What one process did.
struct Outcome {
  double seconds = 0;                          // From start to exit.
  double cpu_seconds = 0;                      // With that of its children.
  double peak_mebibytes = 0;                   // Resident, with the pages of mapped files.
  std::map<std::string, std::string> printed;  // Its lines of the form `KEY value`.

  double Number(const std::string& key) const { return std::stod(printed.at(key)); }
};

// Ends the benchmark, naming the command.
[[noreturn]] void Fail(const Command& command);

// As `exec` takes them. They point into `command`.
std::vector<char*> ArgumentsOf(const Command& command);

double NowSeconds();

// The numbers below `count`, in a new order each time.
std::vector<size_t> Shuffled(size_t count);

// Ends the benchmark if the command fails. Without `read_output`, the output is thrown away.
Outcome Run(const Command& command, bool read_output = true);

// One figure for each repeat.
using Series = std::vector<double>;

// Runs each contender once in every repeat, in a new order each time, so that all meet the same
// drift of the machine.
std::vector<Series> Interleave(int repeats, const std::vector<std::function<double()>>& contenders);

Series Combine(const Series& a, const Series& b, const std::function<double(double, double)>& how);

// The mean and its 95% confidence interval, by Student's t.
std::string MeanOf(const Series& series, int decimals);
// The same on logarithms, as suits ratios.
std::string GeometricMeanOf(const Series& series);
// The geometric mean of those of several independent series. The interval is Welch's, and speaks
// of these series alone: how far apart they lie does not widen it.
std::string GeometricMeanOfAll(const std::vector<Series>& all, int decimals);

void PrintRow(const std::vector<std::string>& cells);
void PrintHeader(const std::string& title, const std::vector<std::string>& cells);

}  // namespace weft::bench

#endif  // WEFT_TESTS_BENCH_MEASURE_H_
