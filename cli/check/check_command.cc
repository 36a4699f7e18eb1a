#include "cli/check/check_command.h"

#include <algorithm>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "analysis/command/check_inputs.h"
#include "analysis/command/tune_libc.h"
#include "analysis/places.h"
#include "base/files/messages.h"
#include "base/files/output.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "cli/common/complain.h"
#include "cli/common/fail_on.h"
#include "report/source/source_lines.h"
#include "report/violations/baseline.h"
#include "report/violations/violations_json.h"
#include "report/violations/violations_sarif.h"
#include "report/violations/violations_text.h"
#include "report/violations/wording.h"
#include "report/words/figures.h"
#include "report/words/text_table.h"
#include "specs/entries/suppressions.h"
#include "specs/load/load_config.h"

namespace weft {
namespace {

enum class CheckFormat : uint8_t { kText, kJson, kSarif };
constexpr std::array<std::string_view, 3> kCheckFormatNames = {"text", "json", "sarif"};
constexpr size_t kShownInText = 50;

// Sets `by_default` if the rules are the default packs, as they are beside specs that only add
// models.
absl::StatusOr<Config> ConfigOf(const CheckCommandOptions& options, bool& by_default) {
  WEFT_ASSIGN_OR_RETURN(const FailOn fail_on, FailOn::Parse(options.fail_on));
  if (fail_on.leak)
    return absl::InvalidArgumentError("--fail-on: only a run finds a leak; use \"violation\"");
  std::vector<std::string> specs = options.specs;
  WEFT_ASSIGN_OR_RETURN(Config config, LoadConfig({.specs = specs}));
  by_default = specs.empty() ||
               (config.rules.empty() && config.models.Entries().size() > Models().Entries().size());
  if (by_default) {
    specs.insert(specs.end(), {"jdk", "crypto", "leaks"});
    WEFT_ASSIGN_OR_RETURN(config, LoadConfig({.specs = specs}));
  }
  if (config.rules.empty())
    return absl::InvalidArgumentError("--spec: these specs have no rule to check");
  return config;
}

absl::StatusOr<std::vector<Suppression>> SuppressionsOf(const CheckCommandOptions& options,
                                                        const Config& config) {
  std::vector<std::string_view> names;
  for (const guards::Rule& rule : config.rules) {
    if (std::ranges::count(names, rule.name) == 0) names.push_back(rule.name);
  }
  std::vector<Suppression> all;
  for (const std::string& path : options.suppress) {
    WEFT_ASSIGN_OR_RETURN(const std::vector<Suppression> some, ReadSuppressions(path, names));
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

void Suppress(const std::vector<Suppression>& suppressions, check::Results& results) {
  for (const Suppression& entry : suppressions) {
    // No rule is named, so a table covers a skipped method only if it covers every rule.
    size_t count = std::erase_if(results.skipped, [&](const Skipped& part) {
      return !part.method.empty() && entry.Covers("", part.class_name, part.method, std::nullopt);
    });
    count += std::erase_if(results.findings, [&](const check::Finding& finding) {
      const auto& [class_name, method, line] = finding.violation.place;
      return entry.Covers(finding.violation.rule, class_name, method, line) ||
             entry.Covers(finding.violation.rule, class_name, classfile::ToUtf8(finding.method),
                          line);
    });
    results.notes.push_back(count == 0
                                ? absl::StrCat(entry.origin, " suppresses nothing, and can go.")
                                : absl::StrCat(entry.origin, " suppresses ",
                                               Counted(static_cast<int64_t>(count), "finding"),
                                               ": ", entry.reason));
  }
}

// Too many of them are false to be shown, or to fail a build, unasked.
void LeaveOutDoubtful(check::Results& results) {
  const auto count = static_cast<int64_t>(std::erase_if(
      results.findings, [](const check::Finding& finding) { return finding.doubtful; }));
  if (count == 0) return;
  results.notes.push_back(
      absl::StrCat("Left out: ", Counted(count, "finding"),
                   " of low rank that a caller or a field may rule out. --all shows them."));
}

std::string TallyNote(const check::Tally& tally) {
  return absl::StrCat("Guarded calls: ", Grouped(tally.safe), " proved safe, ",
                      Grouped(tally.certain), " certainly wrong, ", Grouped(tally.possible),
                      " possibly wrong, ", Grouped(tally.unknown), " unknown.");
}

// A sentence for each thing that was not checked.
std::vector<std::string> GapsOf(const check::Results& results) {
  std::vector<std::string> gaps = results.gaps;
  for (const Skipped& part : results.skipped) {
    gaps.push_back(absl::StrCat("Skipped ", PlaceName({part.class_name, part.method}), ": ",
                                part.reason, "."));
  }
  return gaps;
}

std::string RenderFindings(CheckFormat format, const Findings& findings,
                           const check::Results& results, size_t limit) {
  if (format == CheckFormat::kSarif)
    return ViolationsSarif(findings, GapsOf(results), results.notes);
  std::vector<std::string> notes = results.notes;
  std::ranges::copy(format == CheckFormat::kJson ? results.gaps : GapsOf(results),
                    std::back_inserter(notes));
  if (format == CheckFormat::kJson) return ViolationsJson(findings, results.skipped, notes);
  std::string text = ViolationsText(findings, limit) + "\n";
  for (const std::string& note : notes) text += Paragraph("Note: " + note);
  return text;
}

// The exit status under --fail-on, whose reasons go to stderr.
int StatusOfCheck(const Findings& findings, const std::vector<std::string>& gaps) {
  constexpr size_t kShownGaps = 5;
  const bool found = !findings.violations.empty();
  if (found) Tell("--fail-on violation: " + ViolationsVerdict(findings));
  if (gaps.empty()) return found ? 1 : 0;
  std::string text = "--fail-on violation: not everything could be checked.";
  for (size_t i = 0; i < std::min(gaps.size(), kShownGaps); ++i)
    absl::StrAppend(&text, "\n  ", gaps[i]);
  if (gaps.size() > kShownGaps)
    absl::StrAppend(&text, "\n  ... and ", gaps.size() - kShownGaps, " more");
  Tell(text);
  return found ? 1 : 2;
}

}  // namespace

absl::StatusOr<int> RunCheck(const CheckCommandOptions& options) {
  WEFT_ASSIGN_OR_RETURN(const size_t format,
                        ChooseFormat(options.format, options.output, kCheckFormatNames));
  for (const auto& inputs :
       {options.inputs, options.specs, options.suppress, options.sources, {options.baseline}}) {
    WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, inputs));
  }
  bool by_default = false;
  WEFT_ASSIGN_OR_RETURN(const Config config, ConfigOf(options, by_default));
  WEFT_ASSIGN_OR_RETURN(const std::vector<Suppression> suppressions,
                        SuppressionsOf(options, config));
  WEFT_ASSIGN_OR_RETURN(const Baseline baseline,
                        options.baseline.empty() ? Baseline() : Baseline::Read(options.baseline));
  TuneLibc();
  WEFT_ASSIGN_OR_RETURN(check::Results results,
                        CheckInputs(options.inputs, options.classpath, config));
  results.notes.insert(results.notes.begin(), TallyNote(results.tally));
  Suppress(suppressions, results);
  if (by_default && !options.all) LeaveOutDoubtful(results);

  Findings findings;
  AddStaticFindings(results.rules, {}, findings);
  for (check::Finding& finding : results.findings) {
    findings.source_files[finding.violation.place.class_name] =
        classfile::ToUtf8(finding.file->SourceFile());
    findings.origins[finding.violation.place] = finding.origin;
    findings.violations.push_back(std::move(finding.violation));
  }
  if (!options.baseline.empty()) {
    const auto known = static_cast<int64_t>(baseline.RemoveFrom(findings.violations));
    results.notes.push_back(absl::StrCat(
        "Left out, as they are in ", options.baseline, ": ", Counted(known, "finding"),
        ". No longer found: ", Grouped(static_cast<int64_t>(baseline.size()) - known), "."));
  }
  if (!options.sources.empty()) WEFT_RETURN_IF_ERROR(AddSourceLines(options.sources, findings));
  const std::string output = RenderFindings(static_cast<CheckFormat>(format), findings, results,
                                            options.all ? SIZE_MAX : kShownInText);
  WEFT_RETURN_IF_ERROR(
      WriteOutput(options.output, std::cout, [&](std::ostream& out) { out << output; }));
  return options.fail_on.empty() ? 0 : StatusOfCheck(findings, GapsOf(results));
}

}  // namespace weft
