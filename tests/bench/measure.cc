#include "tests/bench/measure.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <numeric>
#include <random>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace weft::bench {
namespace {

constexpr const char* kOutputFile = "output.txt";

struct Interval {
  double mean;
  double margin;
};

// Of the mean of the series' means.
Interval IntervalOf(const std::vector<Series>& all) {
  // By degrees of freedom, from 1. Past the table, its last entry errs on the wide side.
  constexpr std::array kStudent = {12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36,
                                   2.31,  2.26, 2.23, 2.20, 2.18, 2.16, 2.14};
  double sum = 0;
  double variance = 0;  // Of the sum.
  double welch = 0;
  for (const Series& series : all) {
    const auto count = static_cast<double>(series.size());
    const double mean = std::accumulate(series.begin(), series.end(), 0.0) / count;
    double squares = 0;
    for (const double value : series) squares += (value - mean) * (value - mean);
    const double of_mean = squares / (count - 1) / count;
    sum += mean;
    variance += of_mean;
    welch += of_mean * of_mean / (count - 1);
  }
  // Rounded down, but not by an error in the last bit.
  const size_t freedom = welch > 0 ? static_cast<size_t>(variance * variance / welch + 1e-6) : 1;
  const double t = kStudent[std::min(freedom, kStudent.size()) - 1];
  const auto count = static_cast<double>(all.size());
  return {sum / count, t * std::sqrt(variance) / count};
}

double SecondsOf(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

void Fail(const Command& command) {
  std::cerr << "bench: this failed: " << absl::StrJoin(command, " ") << "\n";
  std::exit(1);
}

std::vector<char*> ArgumentsOf(const Command& command) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

double NowSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::vector<size_t> Shuffled(size_t count) {
  static std::mt19937 random(std::random_device{}());
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  return order;
}

Outcome Run(const Command& command, bool read_output) {
  const std::vector<char*> arguments = ArgumentsOf(command);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, read_output ? kOutputFile : "/dev/null",
                                   O_WRONLY | O_CREAT | O_TRUNC, 0600);
  const double started = NowSeconds();
  pid_t child = 0;
  int status = 1;
  rusage usage{};
  if (posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0) {
    wait4(child, &status, 0, &usage);
  }
  Outcome outcome{NowSeconds() - started, SecondsOf(usage.ru_utime) + SecondsOf(usage.ru_stime),
                  static_cast<double>(usage.ru_maxrss) / 1024};
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) Fail(command);
  std::ifstream output(kOutputFile);
  for (std::string line; read_output && std::getline(output, line);) {
    outcome.printed.insert(absl::StrSplit(line, absl::MaxSplits(' ', 1)));
  }
  return outcome;
}

std::vector<Series> Interleave(int repeats,
                               const std::vector<std::function<double()>>& contenders) {
  std::vector<Series> results(contenders.size());
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (const size_t contender : Shuffled(contenders.size()))
      results[contender].push_back(contenders[contender]());
  }
  return results;
}

Series Combine(const Series& a, const Series& b, const std::function<double(double, double)>& how) {
  Series combined;
  std::ranges::transform(a, b, std::back_inserter(combined), how);
  return combined;
}

std::string MeanOf(const Series& series, int decimals) {
  const auto [mean, margin] = IntervalOf({series});
  return absl::StrFormat("%.*f ± %.*f", decimals, mean, decimals, margin);
}

std::string GeometricMeanOf(const Series& series) { return GeometricMeanOfAll({series}, 2); }

std::string GeometricMeanOfAll(const std::vector<Series>& all, int decimals) {
  std::vector<Series> logarithms = all;
  for (Series& series : logarithms) {
    for (double& value : series) value = std::log(value);
  }
  const auto [mean, margin] = IntervalOf(logarithms);
  return absl::StrFormat("%.*f× (%.*f–%.*f)", decimals, std::exp(mean), decimals,
                         std::exp(mean - margin), decimals, std::exp(mean + margin));
}

void PrintRow(const std::vector<std::string>& cells) {
  std::cout << "| " << absl::StrJoin(cells, " | ") << " |\n" << std::flush;
}

void PrintHeader(const std::string& title, const std::vector<std::string>& cells) {
  std::cout << "\n" << title << "\n\n";
  PrintRow(cells);
  PrintRow(std::vector<std::string>(cells.size(), "---"));
}

}  // namespace weft::bench
