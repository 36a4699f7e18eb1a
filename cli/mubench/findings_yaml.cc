#include "cli/mubench/findings_yaml.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "analysis/places.h"
#include "base/escaping.h"
#include "classfile/descriptor.h"

namespace weft::mubench {
namespace {

// A JSON string is a YAML string too.
void AppendEntry(std::string_view key, std::string_view text, std::string& out) {
  absl::StrAppend(&out, key, ": ");
  AppendJsonString(
      absl::StrReplaceAll(Printable(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}}), out);
  out += '\n';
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
  std::string out;
  for (const check::Finding& finding : results.findings) {
    const Violation& violation = finding.violation;
    out += "---\n";
    AppendEntry(
        "file",
        PathInSourceRoot(violation.place.class_name, classfile::ToUtf8(finding.file->SourceFile())),
        out);
    AppendEntry("method", MethodOf(finding), out);
    if (violation.place.line) absl::StrAppend(&out, "line: ", *violation.place.line, "\n");
    AppendEntry("rule", violation.rule, out);
    AppendEntry("message", violation.message, out);
    AppendEntry("certainty", violation.certain ? "certain" : "possible", out);
    std::vector<std::string> steps;
    for (const ViolationStep& step : violation.path)
      steps.push_back(absl::StrCat(PlaceName(step.place), ": ", step.text));
    if (!steps.empty()) AppendEntry("path", absl::StrJoin(steps, "; "), out);
  }
  return out;
}

std::string RunInfoYaml(const check::Results& results, size_t classes) {
  std::string out =
      absl::StrCat("classes: ", classes, "\nfindings: ", results.findings.size(), "\n");
  std::vector<std::string> skipped;
  for (const Skipped& part : results.skipped)
    skipped.push_back(absl::StrCat(part.class_name, " ", part.method, ": ", part.reason));
  if (!skipped.empty()) AppendEntry("skipped", absl::StrJoin(skipped, "; "), out);
  if (!results.notes.empty()) AppendEntry("notes", absl::StrJoin(results.notes, " "), out);
  return out;
}

}  // namespace weft::mubench
