#ifndef WEFT_ANALYSIS_CHECK_TESTING_SAMPLE_H_
#define WEFT_ANALYSIS_CHECK_TESTING_SAMPLE_H_

#include <algorithm>
#include <string_view>
#include <vector>

#include "analysis/check/rules/call_graph.h"
#include "classfile/inputs/inputs.h"
#include "specs/load/load_config.h"

namespace weft::check {

// Parts.java under the default packs.
class Sample {
 public:
  MethodId Method(std::string_view name) const {
    return std::ranges::find(code.methods(), name, &MethodInfo::name) - code.methods().begin();
  }
  FieldId List(std::string_view name) const {
    return code.FindField({"Parts", name, "Ljava/util/List;"});
  }

  const classfile::Inputs inputs =
      classfile::ReadInputs({"analysis/check/testing/parts.jar"}, classfile::Wanted::kClasses)
          .value();
  const Config config = LoadConfig({.specs = {"jdk", "crypto", "leaks"}}).value();
  const Codebase code{Files(), {}};
  const RuleBook rules{Rules(), code.hierarchy()};
  const CallGraph graph{code, rules, config.models};
  const World world{code, rules, graph};

 private:
  std::vector<const classfile::ClassFile*> Files() const {
    std::vector<const classfile::ClassFile*> files;
    for (const classfile::InputClass& input : inputs.classes) files.push_back(&input.file);
    return files;
  }
  std::vector<const guards::Rule*> Rules() const {
    std::vector<const guards::Rule*> all;
    for (const guards::Rule& rule : config.rules) all.push_back(&rule);
    return all;
  }
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_TESTING_SAMPLE_H_
