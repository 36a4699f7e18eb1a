#include "report/words/resources.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "analysis/places.h"
#include "report/words/figures.h"

namespace weft {
namespace {

// By `Resource`.
constexpr std::array<std::string_view, 5> kResourceNouns = {"class loader", "thread", "descriptor",
                                                            "direct memory", "native memory"};

std::string_view NounOf(const Taken& taken) {
  return taken.kind == kGeneratedClass ? "class"
                                       : kResourceNouns[static_cast<size_t>(taken.resource)];
}

std::string_view UnitOf(const Taken& taken) {
  if (IsInBytes(taken.resource)) return "bytes";
  return taken.kind == kGeneratedClass ? "classes" : Name(taken.resource);
}

std::string Plural(std::string_view noun) { return Counted(2, noun).substr(2); }

std::string Figure(const Taken& taken, int64_t amount) {
  return IsInBytes(taken.resource) ? ByteSize(amount) : Grouped(amount);
}

std::string WithError(const Taken& taken) {
  if (taken.error == 0) return Figure(taken, taken.amount);
  if (!IsWorthShowing(taken.amount, taken.error))
    return "at most " + Figure(taken, taken.amount + taken.error);
  return absl::StrCat("about ", Figure(taken, taken.amount), " ±", Figure(taken, taken.error));
}

std::string RateOf(const Taken& taken) {
  constexpr double kFewestPerMinute = 5;
  const bool slow = !IsInBytes(taken.resource) && taken.per_minute < kFewestPerMinute;
  const bool very_slow = slow && taken.per_minute * 60 < kFewestPerMinute;
  const double amount = taken.per_minute * (very_slow ? 24 * 60 : slow ? 60 : 1);
  return absl::StrCat(Figure(taken, std::max<int64_t>(std::llround(amount), 1)),
                      very_slow ? " a day"
                      : slow    ? " an hour"
                                : " a minute");
}

std::string RatePerRun(const Taken& taken) {
  if (taken.per_minute < 0.75)
    return absl::StrCat(Figure(taken, 1), " in ", std::llround(1 / taken.per_minute + 0.25),
                        " runs");
  return absl::StrCat(Figure(taken, std::llround(taken.per_minute)), " a run");
}

std::string KindOf(const Taken& taken) {
  if (taken.resource == Resource::kDescriptors)
    return absl::StrCat(Grouped(taken.amount), " of ", Plural(taken.kind));
  if (IsInBytes(taken.resource))
    return absl::StrCat(taken.error > 0 ? "about " : "", Counted(taken.pieces, taken.kind));
  return Counted(taken.amount, taken.kind);
}

}  // namespace

std::string AmountOf(const Taken& taken) {
  if (IsInBytes(taken.resource)) return absl::StrCat(WithError(taken), " of ", NounOf(taken));
  const std::string_view noun =
      taken.resource == Resource::kDescriptors ? NounOf(taken) : taken.kind;
  return absl::StrCat(WithError(taken), " ", taken.amount == 1 ? noun : Plural(noun));
}

std::string WhatItLeaks(const Leak& leak) {
  const Taken total = TotalTaken(leak);
  return absl::StrCat(
      "leaks ", IsInBytes(total.resource) ? std::string(NounOf(total)) : Plural(NounOf(total)),
      ": ", leak.per_run ? RatePerRun(total) : "an estimated " + RateOf(total));
}

std::string WhatIsHeld(const Leak& leak) {
  Taken total = TotalTaken(leak);
  std::vector<std::string> kinds;
  for (const Taken& taken : leak.taken) {
    if (taken.resource == leak.resource && taken.kind != NounOf(taken) &&
        (leak.resource != Resource::kClassLoaders))
      kinds.push_back(KindOf(taken));
  }
  const bool by_kind = kinds.size() > 1 || (!kinds.empty() && leak.resource != Resource::kThreads);
  if (by_kind) total.kind = NounOf(total);
  std::string text = AmountOf(total);
  if (total.error > 0) text.front() = 'A';
  if (leak.resource == Resource::kDescriptors && kinds.size() == 1) {
    absl::StrAppend(&text, " of ", Plural(leak.taken.front().kind));
  } else if (by_kind) {
    absl::StrAppend(&text, " (", absl::StrJoin(kinds, ", "), ")");
  }
  text += IsInBytes(leak.resource) || total.amount == 1 ? " is " : " are ";
  if (!leak.holder.empty() && leak.holder != kRunningThread)
    return absl::StrCat(text, leak.resource == Resource::kClassLoaders ? "pinned by " : "held by ",
                        leak.holder);
  if (leak.resource == Resource::kThreads) return text + "still alive";
  return absl::StrCat(text, leak.resource == Resource::kDescriptors ? "still open" : "not released",
                      leak.dropped ? ", and the program has dropped its references to them" : "");
}

std::string LimitName(const ResourceLimit& limit) {
  const bool counted = limit.kind >= LimitKind::kDescriptors;
  return absl::StrCat(
      "the limit of ",
      counted ? absl::StrCat(Grouped(limit.most), " ", Name(limit.kind)) : ByteSize(limit.most),
      " (", limit.name, ")");
}

std::vector<std::string> WhatGoesWithIt(const Leak& leak) {
  std::vector<std::string> sentences;
  std::vector<std::string> more;
  for (const Taken& taken : leak.taken) {
    if (taken.resource != leak.resource ||
        (leak.resource == Resource::kClassLoaders && taken.kind != leak.taken.front().kind))
      more.push_back(AmountOf(taken));
  }
  if (leak.counted) more.push_back(absl::StrCat(ByteSize(leak.live_bytes), " of heap"));
  if (!more.empty()) {
    sentences.push_back(absl::StrCat("It also takes ",
                                     absl::StrJoin(more.begin(), more.end() - 1, ", "),
                                     more.size() > 1 ? " and " : "", more.back(), "."));
  }
  std::vector<std::string> places;
  places.reserve(leak.also_at.size());
  for (const SitePlace& place : leak.also_at) places.push_back(PlaceName(place));
  if (!places.empty())
    sentences.push_back(
        absl::StrCat("Some of it is acquired at ", absl::StrJoin(places, ", "), "."));
  if (leak.metaspace_bytes) {
    sentences.push_back(
        absl::StrCat("The JVM's metaspace had ", ByteSize(*leak.metaspace_bytes),
                     " in use at the last collection",
                     leak.metaspace_bytes_per_minute > 0
                         ? absl::StrCat(", and grows by ",
                                        ByteSize(leak.metaspace_bytes_per_minute), " a minute.")
                         : "."));
  }
  return sentences;
}

std::vector<const Violation*> FindingsOn(const Leak& leak, const Report& report) {
  std::vector<const Violation*> found;
  for (const Violation& violation : report.findings.violations) {
    if (leak.place && leak.place->line && violation.place.line == leak.place->line &&
        violation.place.class_name == leak.place->class_name)
      found.push_back(&violation);
  }
  return found;
}

std::vector<std::string> AccountLines(const MemoryAccount& account, const Report& report) {
  std::vector<std::string> lines = {absl::StrCat(
      "Resident memory", report.jvms.size() > 1 ? absl::StrCat(" of process ", account.pid) : "",
      ", ", ByteSize(account.resident_bytes))};
  for (const AccountPart& part : account.parts) {
    lines.push_back(absl::StrFormat(
        "%-14s%11s%s", absl::StrReplaceAll(part.name, {{"_", " "}}), ByteSize(part.bytes),
        part.bytes_per_minute
            ? absl::StrCat("  growing by ", ByteSize(*part.bytes_per_minute), " a minute")
            : ""));
  }
  return lines;
}

void WriteTaken(const Taken& taken, JsonWriter& json) {
  json.Key("unit").Value(UnitOf(taken));
  json.Key("amount").Value(taken.amount);
  json.Key("amount_error").Value(taken.error);
  json.Key("amount_per_hour").Value(static_cast<int64_t>(std::llround(taken.per_minute * 60)));
}

void WriteResourceLeak(const Leak& leak, JsonWriter& json) {
  const Taken total = TotalTaken(leak);
  json.Key("entries").Value(IsInBytes(leak.resource) ? total.pieces : total.amount);
  if (IsInBytes(leak.resource) || leak.counted)
    json.Key("retained_bytes").Value(IsInBytes(leak.resource) ? total.amount : leak.live_bytes);
  WriteTaken(total, json);
  json.Key("dropped").Value(leak.dropped);
  if (leak.metaspace_bytes) {
    json.Key("metaspace_bytes").Value(*leak.metaspace_bytes);
    json.Key("metaspace_bytes_per_minute").Value(leak.metaspace_bytes_per_minute);
  }
  if (leak.limit) {
    json.Key("limit").Open('{');
    json.Key("name").Value(leak.limit->name);
    json.Key("most").Value(leak.limit->most);
    json.Key("used").Value(leak.limit->used);
    json.Close('}');
  }
  WriteList("takes", leak.taken, json, [&](const Taken& taken) {
    json.Key("resource").Value(Name(taken.resource));
    json.Key("type").Value(taken.kind);
    WriteTaken(taken, json);
  });
}

void WriteAccount(const MemoryAccount& account, JsonWriter& json) {
  json.Key("pid").Value(account.pid);
  json.Key("resident_bytes").Value(account.resident_bytes);
  WriteList("parts", account.parts, json, [&](const AccountPart& part) {
    json.Key("name").Value(part.name);
    json.Key("bytes").Value(part.bytes);
    json.Key("bytes_per_minute").Value(part.bytes_per_minute);
  });
}

}  // namespace weft
