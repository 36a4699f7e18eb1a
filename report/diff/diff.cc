#include "report/diff/diff.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "report/words/figures.h"

namespace weft {
namespace {

absl::Status CheckRun(const Report& report, std::string_view which,
                      std::vector<std::string>& notes) {
  if (!report.total.followed) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the ", which, " run did not measure what is live; use --track adaptive or exact"));
  }
  if (!std::ranges::all_of(report.jvms, &Capture::collected)) {
    notes.push_back(absl::StrCat("No full collection came before a capture of the ", which,
                                 " run, so its live figures may include garbage."));
  }
  return absl::OkStatus();
}

bool Uses(const Report& report, Indirect mode) {
  return std::ranges::any_of(report.jvms, [&](const Capture& jvm) { return jvm.indirect == mode; });
}

auto Scopes(const Report& report) {
  using Texts = std::vector<std::string>;
  std::set<std::tuple<Texts, Texts, Texts>> scopes;
  for (const Capture& jvm : report.jvms) scopes.emplace(jvm.include, jvm.exclude, jvm.source_roots);
  return scopes;
}

// Tells whether a site's absence from the earlier run means that it left nothing there.
class Coverage {
 public:
  Coverage(const Report& before, const Report& after)
      : same_scope_(Scopes(before) == Scopes(after)), indirect_(!Uses(before, Indirect::kOff)) {
    for (const Entry& entry : before.entries) seen_.insert(entry.row.class_name);
    for (const Skipped& skipped : before.skipped) skipped_.insert(skipped.class_name);
  }

  bool Watched(const Row& row) const {
    return (same_scope_ || seen_.contains(row.class_name)) && !skipped_.contains(row.class_name) &&
           (indirect_ || row.kind != SiteKind::kIndirect);
  }

 private:
  bool same_scope_;
  bool indirect_;
  std::set<std::string_view> seen_;
  std::set<std::string_view> skipped_;
};

Rise Measure(const RowMatch& rows, bool sampled_before) {
  Rise growth{rows, rows.after->live_bytes, rows.after->live_bytes_error};
  if (rows.before != nullptr) {
    growth.bytes -= rows.before->live_bytes;
    growth.bytes_error += rows.before->live_bytes_error;
  } else if (rows.after->kind == SiteKind::kIndirect && sampled_before) {
    growth.bytes_error *= 2;  // The earlier sample may have missed the row, and gives no bound.
  }
  return growth;
}

}  // namespace

absl::StatusOr<Diff> Compare(const Report& before, const Report& after) {
  Diff diff;
  WEFT_RETURN_IF_ERROR(CheckRun(before, "first", diff.notes));
  WEFT_RETURN_IF_ERROR(CheckRun(after, "second", diff.notes));
  if (before.jvms.size() != after.jvms.size()) {
    diff.notes.push_back(absl::StrCat("The first run sums ",
                                      Counted(std::ssize(before.jvms), "JVM"), " and the second ",
                                      after.jvms.size(), "."));
  }
  const Coverage coverage(before, after);
  const bool sampled_before = Uses(before, Indirect::kSampled);
  int64_t unwatched = 0;
  for (const RowMatch& rows : MatchRows(before, after)) {
    const Rise growth = Measure(rows, sampled_before);
    if (growth.bytes <= 0) continue;
    if (rows.before == nullptr && !coverage.Watched(*rows.after)) {
      ++unwatched;
    } else if (growth.bytes <= growth.bytes_error) {
      ++diff.within_error;
    } else {
      diff.grown.push_back(growth);
    }
  }
  std::ranges::stable_sort(diff.grown, std::greater(), &Rise::bytes);
  if (unwatched > 0) {
    diff.notes.push_back(absl::StrCat("Left out: ", Counted(unwatched, "site"),
                                      " that the first run may not have watched."));
  }
  return diff;
}

}  // namespace weft
