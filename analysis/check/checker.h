#ifndef WEFT_ANALYSIS_CHECK_CHECKER_H_
#define WEFT_ANALYSIS_CHECK_CHECKER_H_

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/check/rules/rule_audit.h"
#include "analysis/site.h"
#include "classfile/class_file.h"
#include "specs/config/config.h"

namespace weft::check {

struct Finding {
  Violation violation;
  // The method that the source has at that place: for a lambda, the one around it.
  const classfile::ClassFile* file = nullptr;
  std::string_view method;
  std::string_view descriptor;
  std::string origin;  // What `file` was read or compiled from, if the caller knows.
  // It is of a rule of low rank, and code that the checker did not follow may rule it out.
  bool doubtful = false;
};

// Of the pairs of a call and a rule that has a check there.
struct Tally {
  int64_t safe = 0;
  int64_t certain = 0;
  int64_t possible = 0;
  int64_t unknown = 0;
};

struct Results {
  std::vector<RuleSummary> rules;
  std::vector<Finding> findings;  // Ranked.
  Tally tally;
  std::vector<std::vector<Proof>> proofs;  // For each of the inputs.
  std::vector<Skipped> skipped;
  // Sentences on what else was asked for and could not be looked at.
  std::vector<std::string> gaps;
  std::vector<std::string> notes;
};

// Applies `config.rules` to `inputs`, on all cores. Fails only if a rule does not fit its classes.
// `jdk` serves that test alone, so findings do not depend on what is installed.
absl::StatusOr<Results> CheckClasses(std::span<const classfile::ClassFile* const> inputs,
                                     std::span<const classfile::ClassFile* const> libraries,
                                     const Config& config, const JdkReader& jdk = nullptr);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_CHECKER_H_
