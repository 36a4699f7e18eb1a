#ifndef WEFT_ANALYSIS_CHECK_LEAKS_LEAK_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_LEAK_H_

#include <string>
#include <utility>
#include <vector>

#include "analysis/check/program/codebase.h"

namespace weft::check {

// What a search found. The rule is the search's own.
struct Leak {
  Place place;
  std::string message;
  // What leads there, each with a clause. Without any, the leak is certain.
  std::vector<std::pair<Place, std::string>> path;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_LEAK_H_
