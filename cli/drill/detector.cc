#include "cli/drill/detector.h"

#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files/files.h"
#include "base/status_macros.h"
#include "capture/file/capture_file.h"
#include "cli/run/process.h"

namespace weft::drill {
namespace {

std::vector<Accused> EachOnce(std::vector<Accused> suspects) {
  std::set<Accused> seen;
  std::erase_if(suspects, [&](const Accused& suspect) { return !seen.insert(suspect).second; });
  return suspects;
}

void Blind(Capture& capture) {
  for (Row& row : capture.rows) {
    row.injected = row.injected_bytes = 0;
    row.injected_as.reset();
  }
  capture.injections.clear();
  capture.notes.clear();
  capture.heap = {};  // It names the field that injection fills.
  capture.resources.reset();
}

absl::StatusOr<std::vector<Accused>> ParseSuspects(std::string_view text) {
  constexpr size_t kLongestQuote = 80;
  std::vector<Accused> suspects;
  int number = 0;
  for (std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line.starts_with('#')) continue;
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    const size_t colon = word.rfind(':');
    Place place{std::string(word.substr(0, colon))};
    if (colon == word.npos || colon == 0 ||
        !absl::SimpleAtoi(word.substr(colon + 1), &place.line) || place.line < 1) {
      return absl::InvalidArgumentError(
          absl::StrCat("line ", number, " of the detector's output: expected CLASS:LINE, as in ",
                       "a.B:48, but got \"", line.substr(0, kLongestQuote), "\""));
    }
    suspects.push_back({std::move(place)});
  }
  return EachOnce(std::move(suspects));
}

}  // namespace

std::vector<Accused> OwnSuspects(const Report& report) {
  std::vector<Accused> suspects;
  for (const Leak& leak : report.leaks) {
    // A drill injects at the line that allocates, which may be a library's.
    const SitePlace place = leak.resource != Resource::kHeap || leak.sites.empty()
                                ? leak.place.value_or(SitePlace())
                                : leak.sites.front().place;
    suspects.push_back({{place.class_name, place.line.value_or(0)}, leak.resource});
  }
  return EachOnce(std::move(suspects));
}

absl::StatusOr<std::vector<Accused>> AskDetector(const std::string& detector,
                                                 const std::string& folder,
                                                 std::vector<Capture> captures) {
  constexpr size_t kMaxMebibytes = 16;
  for (Capture& capture : captures) {
    Blind(capture);
    WEFT_RETURN_IF_ERROR(WriteCapture(capture, folder + "/captures").status());
  }
  const Surroundings surroundings{.variables = {absl::StrCat(kFolderVariable, "=", folder)},
                                  .output = folder + "/.detector-output"};
  WEFT_ASSIGN_OR_RETURN(const Child child, Child::Start({"/bin/sh", "-c", detector}, surroundings));
  if (const int status = child.Wait(); status != 0) {
    return absl::AbortedError(absl::StrCat("the detector ended with ", DescribeEnding(status),
                                           "; it must exit with 0, even if it suspects nothing"));
  }
  WEFT_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(surroundings.output, kMaxMebibytes));
  return ParseSuspects(text);
}

}  // namespace weft::drill
