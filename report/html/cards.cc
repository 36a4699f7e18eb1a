#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/str_cat.h"
#include "analysis/places.h"
#include "report/dumps/dump_words.h"
#include "report/html/page_data.h"
#include "report/violations/wording.h"
#include "report/words/figures.h"
#include "report/words/phrases.h"
#include "report/words/resources.h"
#include "report/words/verdict.h"

namespace weft::html {
namespace {

// A line to quote. `text` stands in where its file was not read.
struct Quote {
  std::string_view role;
  std::optional<SitePlace> place;
  std::string_view text;
};

void WriteQuotes(const std::vector<Quote>& quotes, JsonWriter& json) {
  json.Key("quotes").Open('[');
  for (const Quote& quote : quotes) {
    if (quote.place) WriteTuple(json, quote.role, PlaceName(*quote.place), quote.text);
  }
  json.Close(']');
}

std::optional<SitePlace> SurelyAddedAt(const std::vector<AddingLine>& lines) {
  if (lines.empty() || lines.front().evidence != Evidence::kAdds) return std::nullopt;
  return lines.front().place;
}

// Each step and each frame is its name, whether it is the application's, and whether to mark it.
void WriteChain(const std::vector<std::string>& path, std::string_view holder,
                const Application& application, JsonWriter& json) {
  json.Key("chain").Open('[');
  for (const std::string& step : path)
    WriteTuple(json, step, application.HasStep(step), step == holder);
  json.Close(']');
}

void WriteStack(std::span<const SitePlace> frames, const std::optional<SitePlace>& guilty,
                const Application& application, JsonWriter& json) {
  const auto marked = std::ranges::find(frames, guilty);
  json.Key("stack").Open('[');
  for (auto frame = frames.begin(); frame != frames.end(); ++frame)
    WriteTuple(json, FrameName(*frame), application.HasClass(frame->class_name), frame == marked);
  json.Close(']');
}

std::string LeakedAmount(const Leak& leak) {
  if (leak.resource != Resource::kHeap) {
    const Taken total = TotalTaken(leak);
    return absl::StrCat(total.error > 0 ? "~" : "",
                        IsInBytes(leak.resource) ? ByteSize(total.amount) : Grouped(total.amount));
  }
  if (!IsWorthShowing(leak.live_bytes, leak.live_bytes_error))
    return "≤" + ByteSize(leak.live_bytes + leak.live_bytes_error);
  return absl::StrCat(leak.live_bytes_error > 0 ? "~" : "", ByteSize(leak.live_bytes));
}

// What the chain ends in.
std::string LeakedThings(const Leak& leak) {
  if (leak.resource != Resource::kHeap) return AmountOf(TotalTaken(leak));
  return absl::StrCat(leak.type, ": ", LeakedAmount(leak), InEntries(leak.entries));
}

void WriteLeak(const Leak& leak, const Report& report, const Application& application,
               JsonWriter& json) {
  const Verdict verdict = VerdictOn(leak, report);
  std::vector<std::string> sentences = {verdict.holder};
  if (!verdict.outlook.empty()) sentences.push_back(verdict.outlook);
  sentences.insert(sentences.end(), verdict.analysis.begin(), verdict.analysis.end());
  json.Key("headline").Value(verdict.headline);
  json.Key("sentences").Value(sentences);
  const bool in_bytes = leak.resource == Resource::kHeap || IsInBytes(leak.resource);
  json.Key("noun").Value(absl::StrCat(in_bytes ? "of " : "", WhatIsLeaked(leak)));
  json.Key("amount").Value(LeakedAmount(leak));
  json.Key("secondsLeft").Value(leak.exhausted_in_s);
  const std::optional<SitePlace> put_at = leak.put_at ? leak.put_at : SurelyAddedAt(leak.added_at);
  WriteQuotes({{"The line that leaks", leak.place, verdict.source},
               {"The line that adds to the holder", put_at == leak.place ? std::nullopt : put_at}},
              json);
  WriteChain(leak.path, leak.holder, application, json);
  json.Key("held").Value(LeakedThings(leak));
  json.Key("stackTitle").Value(verdict.stack_title);
  if (!leak.stacks.empty()) WriteStack(leak.stacks.front().frames, leak.place, application, json);
  json.Key("otherSites").Value(verdict.other_sites);
  json.Key("places").Open('[');
  if (leak.place) json.Value(PlaceName(*leak.place));
  for (const LeakSite& site : leak.sites) json.Value(PlaceName(site.place));
  for (const SitePlace& place : leak.also_at) json.Value(PlaceName(place));
  json.Close(']');
}

void WriteCard(const Card& card, std::string_view holder, const Application& application,
               JsonWriter& json) {
  json.Key("headline").Value(card.headline);
  json.Key("sentences").Value(card.sentences);
  json.Key("holds").Value(card.holds);
  WriteChain(card.path, holder, application, json);
}

void WriteHolders(const Report& report, const Application& application, JsonWriter& json) {
  WriteList("holders", report.dumps ? InOrderOfReading(report) : report.holders, json,
            [&](const Holder& holder) {
              const Card card =
                  report.dumps ? CardOf(holder, report)
                               : Card{.headline = HolderLine(holder, report), .path = holder.path};
              WriteCard(card, holder.holder, application, json);
              WriteQuotes({{"The line that adds to it", SurelyAddedAt(holder.added_at)}}, json);
            });
  WriteList("loaders", report.dumps ? report.dumps->stray_loaders : std::vector<StrayLoaders>(),
            json, [&](const StrayLoaders& loaders) {
              WriteCard(CardOf(loaders), loaders.holder, application, json);
            });
}

void WriteGuards(const Report& report, const Application& application, JsonWriter& json) {
  json.Key("guards").Open('{');
  json.Key("alone").Value(HasOnlyGuards(report));
  json.Key("overall").Value(ViolationsVerdict(report.findings));
  json.Key("coverage").Value(GuardCoverage(report));
  json.Key("checked").Value(report.guards_woven + report.guards_removed > 0);
  const std::vector<ViolationText> texts = DescribeViolations(report.findings);
  WriteList("violations", texts, json, [&](const ViolationText& text) {
    const Violation& violation = report.findings.violations[&text - texts.data()];
    json.Key("headline").Value(text.headline);
    json.Key("place").Value(PlaceName(violation.place));
    json.Key("rule").Value(violation.rule);
    json.Key("message").Value(violation.message);
    json.Key("sentences").Value(text.evidence);
    json.Key("advice").Value(text.advice);
    WriteQuotes({{"The call", violation.place, text.source}}, json);
    json.Key("steps").Value(text.path);
    json.Key("stackTitle").Value(kFirstStackTitle);
    WriteStack(violation.stack, violation.place, application, json);
  });
  json.Close('}');
}

void WriteSources(const Findings& findings, JsonWriter& json) {
  json.Key("sources").Open('[');
  for (const auto& [class_name, lines] : findings.lines) {
    for (const auto& [line, span] : lines) {
      WriteTuple(json, PlaceName({class_name, "", line}),
                 span.file.substr(span.file.rfind('/') + 1), span.column, span.text);
    }
  }
  json.Close(']');
}

}  // namespace

std::string_view WhatIsLeaked(const Leak& leak) {
  // By `Resource`.
  constexpr std::array<std::string_view, kResourceNames.size()> kNouns = {
      "class loaders", "threads", "descriptors", "direct memory", "native memory", "heap"};
  const bool classes = !leak.taken.empty() && TotalTaken(leak).kind == kGeneratedClass;
  return classes ? "generated classes" : kNouns[static_cast<size_t>(leak.resource)];
}

void WriteCards(const Report& report, const Application& application, JsonWriter& json) {
  WriteList("leaks", report.leaks, json,
            [&](const Leak& leak) { WriteLeak(leak, report, application, json); });
  WriteHolders(report, application, json);
  if (HasGuards(report)) WriteGuards(report, application, json);
  WriteSources(report.findings, json);
}

}  // namespace weft::html
