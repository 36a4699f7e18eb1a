#include "cli/drill/drill_command.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/escaping.h"
#include "base/files/messages.h"
#include "base/files/output.h"
#include "base/status_macros.h"
#include "cli/drill/score_card.h"
#include "cli/drill/trial_runner.h"
#include "cli/run/out_folder.h"
#include "report/words/figures.h"

namespace weft::drill {
namespace {

absl::StatusOr<Rules> CheckRules(const DrillOptions& options) {
  Rules rules = options.rules;
  const std::pair<std::string_view, int64_t> counts[] = {{"--leaks", rules.leaks},
                                                         {"--clean-runs", options.clean_runs},
                                                         {"--min-objects", rules.min_objects},
                                                         {"--max-mib", rules.max_mebibytes}};
  for (const auto& [name, count] : counts) {
    if (count < 1) return At(name, absl::InvalidArgumentError("must be 1 or more"));
  }
  for (const double percent : rules.percents) {
    if (!(percent > 0 && percent <= 100) || std::ranges::count(rules.percents, percent) > 1) {
      return absl::InvalidArgumentError(
          "--percent: each must be above 0, at most 100, and given once");
    }
  }
  const auto shape = EnumNamed<LeakShape>(kLeakShapeNames, absl::AsciiStrToLower(options.shape));
  if (!shape) return At("--shape", UnknownWordError("shape", options.shape, kLeakShapeNames));
  const auto holder =
      EnumNamed<LeakHolder>(kLeakHolderNames, absl::AsciiStrToLower(options.holder));
  if (!holder) return At("--holder", UnknownWordError("holder", options.holder, kLeakHolderNames));
  rules.resources.clear();
  for (const std::string& name : options.resources) {
    const auto resource = EnumNamed<Resource>(kResourceNames, absl::AsciiStrToLower(name));
    if (!resource) return At("--resource", UnknownWordError("resource", name, kResourceNames));
    if (std::ranges::count(rules.resources, *resource) > 0)
      return absl::InvalidArgumentError("--resource: each must be given once");
    rules.resources.push_back(*resource);
  }
  if (rules.leaks < std::ssize(rules.resources))
    return absl::InvalidArgumentError("--leaks: must be at least one for each --resource");
  rules.shape = *shape;
  rules.holder = *holder;
  return rules;
}

absl::StatusOr<TrialRunner> Prepare(const DrillOptions& options) {
  if (options.run.command.empty()) {
    return absl::InvalidArgumentError(
        "drill needs a command after --, as in: weft drill -- java -jar app.jar");
  }
  WEFT_ASSIGN_OR_RETURN(Rules rules, CheckRules(options));
  WEFT_ASSIGN_OR_RETURN(CheckedOptions checked, CheckOptions(options.run.values));
  const Config& config = checked.config;
  if (checked.for_agent.fail_on_violation) {
    return absl::InvalidArgumentError("--fail-on: a drill judges no guards; give it to weft run");
  }
  if (checked.for_agent.fail_on_leak) {
    return absl::InvalidArgumentError("--fail-on: a drill makes leaks, so it cannot fail on one");
  }
  if (!config.injections.empty()) {
    return At(config.injections.front().origin,
              absl::InvalidArgumentError("a drill injects its own leaks; remove this one"));
  }
  if (!FollowsObjects(config.track)) {
    return absl::InvalidArgumentError("a drill needs --track adaptive or exact");
  }
  return TrialRunner{options.run.command, std::move(checked), std::move(rules), options.detector};
}

void Say(std::string_view progress) { std::cerr << "weft: " << Printable(progress) << "\n"; }

// Returns the steady sites.
absl::StatusOr<std::vector<Site>> RunClean(const TrialRunner& runner, int count, Results& results) {
  std::vector<std::vector<Capture>> runs;
  for (int number = 1; number <= count; ++number) {
    Say(absl::StrCat("clean run ", number, " of ", count));
    WEFT_ASSIGN_OR_RETURN(
        Trial trial, runner.Run(absl::StrCat("clean-", number), std::nullopt, runs.emplace_back()));
    Say("  " + Verdict(trial));
    results.clean.push_back(std::move(trial));
  }
  std::vector<Site> sites = SteadySites(runs);
  if (!sites.empty()) return sites;
  return absl::FailedPreconditionError(
      "no site allocates through the whole run; a drill needs line numbers, and steady work "
      "over several collections, which a smaller -Xmn brings about");
}

absl::Status RunLeaks(const TrialRunner& runner, const std::vector<Site>& sites, Results& results) {
  const Rules& rules = runner.rules;
  const std::vector<PlannedLeak> leaks = ChooseLeaks(sites, rules);
  if (leaks.empty() && !rules.Has(Resource::kHeap)) {
    return absl::FailedPreconditionError(
        absl::StrCat("of ", Counted(std::ssize(sites), "steady site"),
                     ", none runs often enough for a steady leak; give the program more work"));
  }
  if (leaks.empty()) {
    return absl::FailedPreconditionError(absl::StrCat(
        "of ", Counted(std::ssize(sites), "steady site"), ", none would leak at least ",
        Counted(rules.min_objects, "object"), " and at most ", rules.max_mebibytes,
        " MiB; change --percent, --min-objects or --max-mib"));
  }
  for (const PlannedLeak& leak : leaks) {
    const size_t number = results.leaking.size() + 1;
    Say(absl::StrCat(
        "leak ", number, " of ", leaks.size(), ": ",
        leak.resource == Resource::kHeap ? "" : absl::StrCat(Name(leak.resource), " for "),
        leak.percent, "% of ", leak.site.type, " at ", leak.site.place.Text()));
    std::vector<Capture> captures;
    WEFT_ASSIGN_OR_RETURN(Trial trial, runner.Run(absl::StrCat("leak-", number), leak, captures));
    Say("  " + Verdict(trial));
    results.leaking.push_back(std::move(trial));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RunDrill(const DrillOptions& options) {
  WEFT_ASSIGN_OR_RETURN(const size_t format,
                        ChooseFormat(options.format, options.output, {"text", "json"}));
  WEFT_ASSIGN_OR_RETURN(const TrialRunner runner, Prepare(options));
  WEFT_ASSIGN_OR_RETURN(const OutFolder lock, OutFolder::Claim(runner.options.config.out));
  // A drill is long, so a path that cannot be written is refused first.
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, runner.options.for_agent.specs));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, {runner.options.config.sites}));
  WEFT_RETURN_IF_ERROR(CheckWritable(options.output));

  Results results{.rules = runner.rules, .detector = options.detector};
  WEFT_ASSIGN_OR_RETURN(const std::vector<Site> sites,
                        RunClean(runner, options.clean_runs, results));
  results.steady_sites = std::ssize(sites);
  WEFT_RETURN_IF_ERROR(RunLeaks(runner, sites, results));
  return WriteOutput(options.output, std::cout, [&](std::ostream& out) {
    out << (format == 0 ? TextCard(results) : JsonCard(results));
  });
}

}  // namespace weft::drill
