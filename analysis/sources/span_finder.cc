#include "analysis/sources/span_finder.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace weft {
namespace {

struct Candidate {
  const Expression* expression;
  bool in_same_class;
  int uses = 0;
};

bool IsCall(SiteKind kind) { return kind >= SiteKind::kBox && kind <= SiteKind::kFactory; }

std::string_view SimpleName(std::string_view type) {
  return type.substr(type.find_last_of(".$") + 1);
}

// From 0, the best; empty if `site` cannot have come from `found`.
std::optional<int> Distance(const Site& site, const Expression& found) {
  const Site& other = found.site;
  const bool same_type = SimpleName(site.type) == SimpleName(other.type);
  if (site.kind == other.kind && found.is_site) {
    if (same_type) return 0;
    // A report has the type that was made at run time. Another compiler numbers anonymous classes
    // its own way, and a missing class has no name.
    const bool anonymous =
        SimpleName(other.type).find_first_not_of("0123456789?") == std::string_view::npos;
    if (anonymous || IsCall(site.kind) || site.kind == SiteKind::kLambda) return 2;
  }
  // The site may come from the user's own wrapper table.
  if (IsCall(site.kind) && !found.is_site && same_type) return 1;
  // Up to Java 8, `+` compiles to a StringBuilder, and one written out looks the same.
  if (other.kind == SiteKind::kConcat && site.type == "java.lang.StringBuilder") return 0;
  if (site.kind == SiteKind::kConcat && found.callee == "toString") return 1;
  return std::nullopt;
}

// By each line that a compiler might give them.
absl::flat_hash_map<int, std::vector<Candidate*>> ByLine(std::vector<Candidate>& candidates) {
  absl::flat_hash_map<int, std::vector<Candidate*>> by_line;
  for (Candidate& candidate : candidates) {
    const Expression& found = *candidate.expression;
    const int expected = found.site.line.value_or(found.start_line);
    // A table of thousands of lines is one statement, and no compiler's choice lies far inside it.
    constexpr int kReach = 50;
    const int last = std::min(found.end_line, found.start_line + kReach);
    const int first =
        std::max(std::min(found.statement_line, found.start_line), found.start_line - kReach);
    for (int line = first; line <= last; ++line) by_line[line].push_back(&candidate);
    if (expected < first || expected > last) by_line[expected].push_back(&candidate);
  }
  return by_line;
}

}  // namespace

SourceSpan SpanOf(const SourceFile& file, const Expression& expression, int line) {
  SourceSpan span{file.Origin(), expression.column, expression.text};
  if (line != expression.start_line) span.column = file.WholeLine(line).value_or(span).column;
  return span;
}

size_t FindSpans(const ScannedFile& scanned, ClassSites& owner) {
  std::vector<Candidate> candidates;
  for (const ScannedClass& type : scanned.classes) {
    for (const Expression& found : type.expressions) {
      candidates.push_back({&found, type.name == owner.name});
    }
  }
  auto by_line = ByLine(candidates);
  size_t matched = 0;
  for (Site& site : owner.sites) {
    if (!site.line) continue;
    Candidate* best = nullptr;
    std::tuple<bool, bool, bool, int, int> best_rank;
    for (Candidate* candidate : by_line[*site.line]) {
      const Expression& found = *candidate->expression;
      const std::optional<int> distance = Distance(site, found);
      if (!distance) continue;
      // Among equals the least used wins, then the first: both lists are in bytecode order, and a
      // `finally` block is compiled several times.
      const std::tuple rank(!candidate->in_same_class, found.site.line != site.line,
                            found.site.method != site.method, *distance, candidate->uses);
      if (best == nullptr || rank < best_rank)
        std::tie(best, best_rank) = std::tie(candidate, rank);
    }
    if (best == nullptr) {
      site.source = scanned.file->WholeLine(*site.line);
      continue;
    }
    // A concatenation's StringBuilder leaves the expression to the site that ends it.
    if (site.kind != SiteKind::kNew || best->expression->site.kind != SiteKind::kConcat) {
      ++best->uses;
    }
    site.source = SpanOf(*scanned.file, *best->expression, *site.line);
    ++matched;
  }
  return matched;
}

}  // namespace weft
