#include "report/verdict.h"

#include <algorithm>
#include <set>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "report/figures.h"
#include "report/holder_facts.h"
#include "report/phrases.h"

namespace weft {
namespace {

std::string Rate(int64_t bytes_per_minute) {
  return absl::StrCat("an estimated ", ByteSize(bytes_per_minute), " a minute");
}

// For a `Leak` or a `Suspect`.
std::string ObjectsAndBytes(const auto& live) {
  const int64_t error = live.live_bytes_error;
  std::string bytes = ByteSize(live.live_bytes);
  if (error > live.live_bytes) {
    absl::StrAppend(&bytes, ", and at most ", ByteSize(live.live_bytes + error));
  } else if (error > 0) {
    absl::StrAppend(&bytes, " ±", ByteSize(error));
  }
  return absl::StrCat(error > 0 ? "about " : "", Counted(live.live, "object"), " (", bytes, ")");
}

std::string Headline(const Leak& leak) {
  const Suspect& site = leak.sites.front();
  const std::string what = site.buffer ? absl::StrCat("through one ever larger ", site.type)
                                       : absl::StrCat(site.type, " objects");
  const int64_t others = std::ssize(leak.sites) - 1;
  return absl::StrCat(PlaceName(site.place), " leaks ", what, ": ", Rate(leak.bytes_per_minute),
                      others > 0 ? absl::StrCat(", with ", Counted(others, "other site")) : "",
                      ".");
}

std::string Holder(const Leak& leak, const Report& report) {
  std::string text =
      absl::StrCat(ObjectsAndBytes(leak), leak.live == 1 ? " is " : " are ",
                   leak.holder.empty() ? "live, but the heap walk did not find the holder"
                                       : absl::StrCat("held by ", leak.holder));
  if (leak.live_bytes_error > 0) text.front() = 'A';
  if (report.jvms.size() > 1) absl::StrAppend(&text, " in process ", leak.pid);
  if (leak.put_at) absl::StrAppend(&text, ", put there at ", PlaceName(*leak.put_at));
  return text + ".";
}

void AddStack(const std::vector<CallStack>& stacks, Verdict& verdict) {
  if (stacks.empty()) return;
  verdict.stack_title =
      absl::StrCat("Commonest call stack, sampled ", Counted(stacks.front().seen, "time"));
  for (const SitePlace& frame : stacks.front().frames) {
    verdict.stack.push_back(FrameName(frame));
  }
}

}  // namespace

const Entry* EntryOf(const Suspect& suspect, const Report& report) {
  const auto found = std::ranges::find_if(report.entries, [&](const Entry& entry) {
    const Row& row = entry.row;
    return row.line == suspect.place.line && row.kind == suspect.kind &&
           row.class_name == suspect.place.class_name && row.method == suspect.place.method &&
           row.type == suspect.type;
  });
  return found == report.entries.end() ? nullptr : &*found;
}

Verdict VerdictOn(const Leak& leak, const Report& report) {
  const Suspect& site = leak.sites.front();
  Verdict verdict{.headline = Headline(leak), .holder = Holder(leak, report), .path = site.path};
  const Entry* entry = EntryOf(site, report);
  if (entry != nullptr && entry->source) verdict.source = entry->source->text;
  if (entry != nullptr && entry->site && !entry->site->stored_in.empty() &&
      entry->site->stored_in != leak.holder) {
    verdict.analysis.push_back(
        absl::StrCat("The code stores them in ", entry->site->stored_in, "."));
  }
  if (report.has_metadata && !leak.holder.empty()) {
    for (std::string& fact : HolderFacts(leak)) verdict.analysis.push_back(std::move(fact));
  }
  AddStack(site.stacks, verdict);
  for (const Suspect& other : std::span(leak.sites).subspan(1)) {
    verdict.other_sites.push_back(absl::StrCat(PlaceName(other.place), " ", other.type, ": ",
                                               ObjectsAndBytes(other), ", ",
                                               Rate(other.bytes_per_minute)));
  }
  return verdict;
}

std::string OverallVerdict(const Report& report) {
  std::set<std::string_view> reasons;
  int64_t judged = 0;
  bool partial = false;
  for (const Capture& jvm : report.jvms) {
    partial |= jvm.leak_search.partial;
    if (jvm.leak_search.not_judged.empty()) {
      ++judged;
    } else {
      reasons.insert(jvm.leak_search.not_judged);
    }
  }
  if (!report.judged) {
    return absl::StrCat("Not judged for leaks: ", absl::StrJoin(reasons, "; "), ".");
  }
  std::string text = report.leaks.empty()
                         ? "No leak found"
                         : absl::StrCat(Counted(std::ssize(report.leaks), "leak"), " found");
  if (!reasons.empty()) {
    absl::StrAppend(&text, " in the ", judged, " of ", report.jvms.size(),
                    " JVMs that could be judged");
  }
  return text + (partial ? ". The heap walk reached its budget, so holders may be missing." : ".");
}

std::string MetadataHint(const Report& report) {
  if (report.has_metadata || report.leaks.empty()) return "";
  return "To see what removes from a holder: weft sites CLASSES -o sites.json, then add --sites "
         "sites.json";
}

}  // namespace weft
