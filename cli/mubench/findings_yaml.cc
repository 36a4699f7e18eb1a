#include "cli/mubench/findings_yaml.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "analysis/places.h"
#include "base/escaping.h"
#include "classfile/descriptor.h"
#include "cli/mubench/yaml_writer.h"

namespace weft::mubench {
namespace {

std::string AsHtml(std::string_view text) {
  return absl::StrReplaceAll(Printable(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

// A local class has a number in front of its name.
std::string Simple(std::string_view java_name) {
  const std::string_view last = java_name.substr(java_name.find_last_of(".$") + 1);
  const size_t start = last.find_first_not_of("0123456789");
  return std::string(start == last.npos ? last : last.substr(start));
}

// How many of a constructor's first parameters the compiler added.
size_t HiddenParameters(const classfile::ClassFile& file) {
  if (file.SuperName() == "java/lang/Enum") return 2;
  return std::ranges::any_of(file.fields,
                             [&](const classfile::Member& field) {
                               return file.pool.Utf8(field.name).starts_with("this$");
                             })
             ? 1
             : 0;
}

std::string MethodOf(const check::Finding& finding) {
  const bool constructs = finding.method == "<init>";
  std::vector<std::string> types;
  for (const std::string_view type : classfile::ParameterTypes(finding.descriptor))
    types.push_back(Simple(classfile::JavaType(type)));
  if (constructs)
    types.erase(types.begin(),
                types.begin() + std::min(HiddenParameters(*finding.file), types.size()));
  const std::string name = constructs ? Simple(classfile::JavaName(finding.file->Name()))
                           : finding.method == "<clinit>" ? "static"
                                                          : classfile::ToUtf8(finding.method);
  return absl::StrCat(name, "(", absl::StrJoin(types, ", "), ")");
}

}  // namespace

std::string FindingsYaml(const check::Results& results) {
  YamlWriter yaml;
  for (const check::Finding& finding : results.findings) {
    const Violation& violation = finding.violation;
    yaml.BeginDocument();
    yaml.Add("file", AsHtml(PathInSourceRoot(violation.place.class_name,
                                             classfile::ToUtf8(finding.file->SourceFile()))));
    yaml.Add("method", AsHtml(MethodOf(finding)));
    if (violation.place.line) yaml.Add("line", *violation.place.line);
    yaml.Add("rule", AsHtml(violation.rule));
    yaml.Add("message", AsHtml(violation.message));
    yaml.Add("certainty", AsHtml(violation.certain ? "certain" : "possible"));
    std::vector<std::string> steps;
    for (const ViolationStep& step : violation.path)
      steps.push_back(absl::StrCat(PlaceName(step.place), ": ", step.text));
    if (!steps.empty()) yaml.Add("path", AsHtml(absl::StrJoin(steps, "; ")));
    yaml.EndDocument();
  }
  return yaml.text();
}

std::string RunInfoYaml(const check::Results& results, size_t classes) {
  YamlWriter yaml;
  yaml.BeginDocument();
  yaml.Add("classes", static_cast<int64_t>(classes));
  yaml.Add("findings", std::ssize(results.findings));
  std::vector<std::string> skipped;
  for (const Skipped& part : results.skipped)
    skipped.push_back(absl::StrCat(part.class_name, " ", part.method, ": ", part.reason));
  if (!skipped.empty()) yaml.Add("skipped", AsHtml(absl::StrJoin(skipped, "; ")));
  if (!results.notes.empty()) yaml.Add("notes", AsHtml(absl::StrJoin(results.notes, " ")));
  yaml.EndDocument();
  return yaml.text();
}

}  // namespace weft::mubench
