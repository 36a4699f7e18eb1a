#ifndef WEFT_CLI_MUBENCH_FINDINGS_YAML_H_
#define WEFT_CLI_MUBENCH_FINDINGS_YAML_H_

#include <string>

#include "analysis/check/checker.h"

// The two files that MUBench reads. It shows values as HTML, so they are escaped for that too.
namespace weft::mubench {

// One document for each finding, the best first.
std::string FindingsYaml(const check::Results& results);

std::string RunInfoYaml(const check::Results& results, size_t classes);

}  // namespace weft::mubench

#endif  // WEFT_CLI_MUBENCH_FINDINGS_YAML_H_
