#include "base/files/messages.h"

#include <algorithm>
#include <numeric>
#include <system_error>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace weft {

int EditDistance(std::string_view a, std::string_view b) {
  const auto same = [&](size_t i, size_t j) {
    return absl::ascii_tolower(a[i - 1]) == absl::ascii_tolower(b[j - 1]);
  };
  std::vector<int> older(b.size() + 1);
  std::vector<int> previous(b.size() + 1);
  std::vector<int> current(b.size() + 1);
  std::iota(current.begin(), current.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(current);
    current[0] = static_cast<int>(i);
    for (size_t j = 1; j <= b.size(); ++j) {
      current[j] =
          std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        current[j] = std::min(current[j], older[j - 2] + 1);
      }
    }
  }
  return current.back();
}

absl::Status UnknownWordError(std::string_view what, std::string_view word,
                              absl::Span<const std::string_view> choices) {
  constexpr size_t kLongestQuote = 80;
  constexpr size_t kShortestPart = 3;
  word = word.substr(0, kLongestQuote);
  std::string_view best;
  int best_distance = 1 + std::clamp(static_cast<int>(word.size()) / 3, 1, 3);
  for (const std::string_view choice : choices) {
    const bool is_part =
        word.size() >= kShortestPart &&
        (absl::StartsWithIgnoreCase(choice, word) || absl::EndsWithIgnoreCase(choice, word) ||
         absl::StartsWithIgnoreCase(word, choice));
    const int distance = std::min(EditDistance(word, choice), is_part ? 1 : best_distance);
    if (distance < best_distance) {
      best = choice;
      best_distance = distance;
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown ", what, " \"", word, "\"; ",
                   best.empty() ? absl::StrCat("the choices are ", absl::StrJoin(choices, ", "))
                                : absl::StrCat("did you mean \"", best, "\"?")));
}

absl::Status At(std::string_view place, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(place, ": ", status.message())};
}

absl::Status FileError(std::string_view path, int error_number) {
  return {absl::ErrnoToStatusCode(error_number),
          absl::StrCat(path, ": ", std::generic_category().message(error_number))};
}

}  // namespace weft
