#include "cli/drill/score_card.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "report/words/figures.h"
#include "report/words/text_table.h"

namespace weft::drill {
namespace {

using Json = nlohmann::ordered_json;
using Table = std::vector<std::vector<std::string>>;

int64_t Alarms(const Results& results) {
  int64_t alarms = 0;
  for (const Trial& trial : results.clean) alarms += std::ssize(trial.suspects);
  return alarms;
}

// Whatever makes the score say less than it seems to.
std::vector<std::string> Notes(const Results& results) {
  std::vector<std::string> notes;
  if (const int64_t missing = results.rules.leaks - std::ssize(results.leaking); missing > 0) {
    notes.push_back(absl::StrCat("Skipped ", missing, " of ", Counted(results.rules.leaks, "leak"),
                                 ": no site was left that fits."));
  }
  for (const std::vector<Trial>* trials : {&results.clean, &results.leaking}) {
    for (const Trial& trial : *trials) {
      const auto note = [&](std::string_view text) {
        notes.push_back(absl::StrCat(trial.folder, ": ", text, "."));
      };
      if (!trial.failure.empty()) note("the program ended with " + trial.failure);
      if (trial.capped) note("the leak reached its cap and stopped");
      if (trial.leak && trial.injected == 0) {
        note("no leak is on record, so the run is not scored");
      } else if (!trial.judged) {
        note(trial.leak ? "Weft did not judge the run, which counts as a miss"
                        : "Weft did not judge the run, so it could raise no alarm");
      }
    }
  }
  return notes;
}

std::string Percentage(std::optional<double> share) {
  return share ? absl::StrFormat("%.1f%%", *share * 100) : "-";
}

std::vector<std::string> Cells(std::string label, const Score& score) {
  const std::optional<double> rank = score.MeanRank();
  return {std::move(label),
          Grouped(score.leaks),
          Grouped(score.found),
          Percentage(score.Recall()),
          Percentage(score.Precision()),
          Percentage(score.FirstShare()),
          rank ? absl::StrFormat("%.2f", *rank) : "-"};
}

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json ToJson(const Score& score) {
  return {{"leaks", score.leaks},
          {"found", score.found},
          {"first", score.first},
          {"suspects", score.suspects},
          {"precision", OrNull(score.Precision())},
          {"recall", OrNull(score.Recall())},
          {"first_share", OrNull(score.FirstShare())},
          {"mean_rank", OrNull(score.MeanRank())}};
}

Json ToJson(const Place& place) {
  return {{"class", place.class_name}, {"line", place.line > 0 ? Json(place.line) : Json()}};
}

Json ToJson(const Accused& suspect) {
  Json json = ToJson(suspect.place);
  json["resource"] = suspect.resource ? Json(Name(*suspect.resource)) : Json();
  return json;
}

Json ToJson(const std::vector<Trial>& trials) {
  Json runs = Json::array();
  for (const Trial& trial : trials) {
    Json run = {{"folder", trial.folder}, {"judged", trial.judged}};
    if (trial.leak) {
      run.update(ToJson(trial.leak->site.place));
      run.update({{"type", trial.leak->site.type},
                  {"resource", Name(trial.leak->resource)},
                  {"percent", trial.leak->percent},
                  {"injected", trial.injected},
                  {"injected_bytes", trial.injected_bytes},
                  {"rank", OrNull(trial.Rank())}});
    }
    Json& suspects = run["suspects"] = Json::array();
    for (const Accused& suspect : trial.suspects) suspects.push_back(ToJson(suspect));
    runs.push_back(std::move(run));
  }
  return runs;
}

}  // namespace

std::string Verdict(const Trial& trial) {
  if (trial.leak && trial.injected == 0) return "not scored";
  if (!trial.judged) return "not judged";
  if (const auto rank = trial.Rank())
    return absl::StrCat("rank ", *rank, " of ", trial.suspects.size());
  if (trial.leak) return "missed";
  return trial.suspects.empty() ? "no alarm" : Counted(std::ssize(trial.suspects), "alarm");
}

std::string TextCard(const Results& results) {
  Table runs = {{"RUN", "RESOURCE", "PERCENT", "LEAKED", "BYTES", "RESULT", "SITE", "TYPE"}};
  for (const Trial& trial : results.leaking) {
    if (!trial.leak) continue;
    runs.push_back({absl::StrCat(runs.size()), std::string(Name(trial.leak->resource)),
                    absl::StrCat(trial.leak->percent), Grouped(trial.injected),
                    IsInBytes(trial.leak->resource) ? ByteSize(trial.injected_bytes) : "-",
                    Verdict(trial), trial.leak->site.place.Text(), trial.leak->site.type});
  }
  Table scores = {{"RESOURCE", "LEAKS", "FOUND", "RECALL", "PRECISION", "FIRST", "MEAN RANK"}};
  for (const Resource resource : results.rules.resources) {
    if (resource != Resource::kHeap) {
      scores.push_back(Cells(std::string(Name(resource)), ScoreOf(results.leaking, resource)));
      continue;
    }
    for (const double percent : results.rules.percents) {
      scores.push_back(
          Cells(absl::StrCat("heap, ", percent, "%"), ScoreOf(results.leaking, resource, percent)));
    }
  }
  scores.push_back(Cells("all", ScoreOf(results.leaking)));
  std::string text = absl::StrCat(
      Paragraph(absl::StrCat(
          "Seed ", results.rules.seed, ", ", Counted(results.steady_sites, "steady site"),
          ". Detector: ", results.detector.empty() ? "Weft's own" : results.detector)),
      "\n", Tabulate(runs, 5), "\n", Tabulate(scores, scores.front().size()), "\n",
      Counted(Alarms(results), "alarm"), " in ", Counted(std::ssize(results.clean), "clean run"),
      ".\n");
  for (const Trial& trial : results.clean) {
    if (trial.suspects.empty()) continue;
    text += Paragraph(absl::StrCat(trial.folder, ": ", Verdict(trial), ", the first at ",
                                   trial.suspects.front().place.Text(), "."));
  }
  for (const std::string& note : Notes(results)) text += Paragraph(note);
  return text;
}

std::string JsonCard(const Results& results) {
  const Rules& rules = results.rules;
  Json by_percent = Json::array();
  for (const double percent : rules.percents) {
    if (!rules.Has(Resource::kHeap)) break;
    by_percent.emplace_back(Json{{"percent", percent}})
        .update(ToJson(ScoreOf(results.leaking, Resource::kHeap, percent)));
  }
  Json by_resource = Json::array();
  for (const Resource resource : rules.resources) {
    by_resource.emplace_back(Json{{"resource", Name(resource)}})
        .update(ToJson(ScoreOf(results.leaking, resource)));
  }
  const Json card = {{"format", "weft-drill"},
                     {"version", 1},
                     {"detector", results.detector.empty() ? Json() : Json(results.detector)},
                     {"seed", rules.seed},
                     {"shape", kLeakShapeNames[static_cast<size_t>(rules.shape)]},
                     {"holder", kLeakHolderNames[static_cast<size_t>(rules.holder)]},
                     {"min_objects", rules.min_objects},
                     {"max_mib", rules.max_mebibytes},
                     {"steady_sites", results.steady_sites},
                     {"score", ToJson(ScoreOf(results.leaking))},
                     {"by_percent", by_percent},
                     {"by_resource", by_resource},
                     {"clean_alarms", Alarms(results)},
                     {"clean_runs", ToJson(results.clean)},
                     {"leak_runs", ToJson(results.leaking)},
                     {"notes", Notes(results)}};
  return card.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace weft::drill
