#include "specs/load/agent_options.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/load/load_config.h"
#include "specs/memdefender/memdefender_spec.h"

namespace weft {
namespace {

std::vector<std::string> SplitAtSingleCommas(std::string_view text) {
  std::vector<std::string> pieces(1);
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != ',') {
      pieces.back() += text[i];
    } else if (text.substr(i).starts_with(",,")) {
      pieces.back() += text[i++];
    } else {
      pieces.emplace_back();
    }
  }
  std::erase(pieces, "");
  return pieces;
}

// Whether `piece` is `name=value`, and not a path that happens to hold an equals sign.
bool IsAssignment(std::string_view piece) {
  const size_t at = piece.find_first_of("=/");
  return at != piece.npos && piece[at] == '=';
}

// It becomes part of a file's name.
absl::Status CheckRunName(std::string_view name) {
  constexpr size_t kLongest = 64;
  const auto is_plain = [](char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; };
  if (!name.empty() && name.size() <= kLongest && std::ranges::all_of(name, is_plain)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("expected 1 to ", kLongest, " letters, digits, hyphens or underscores"));
}

absl::Status ReadAssignment(std::string_view piece, Options& options) {
  const size_t equals = piece.find('=');
  if (!IsAssignment(piece)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "\"", piece, "\" is not name=value; a comma within a path is written twice, as in a,,b"));
  }
  const std::string_view name = OptionName(absl::StripAsciiWhitespace(piece.substr(0, equals)));
  if (name == kRunOption) return At(name, CheckRunName(piece.substr(equals + 1)));
  if (name == "fail-on") {
    return absl::InvalidArgumentError(
        "fail-on: the agent never changes a program's exit status; give --fail-on to weft run or "
        "weft report");
  }
  if (!EnumNamed<size_t>(kOptionNames, name)) return UnknownWordError("option", name, kOptionNames);
  return At(name, SetOption(name, piece.substr(equals + 1), options));
}

absl::StatusOr<Spec> ReadPropertiesForm(const std::string& path) {
  if (absl::EndsWithIgnoreCase(path, ".toml")) {
    return absl::InvalidArgumentError(
        absl::StrCat("agent options: did you mean \"spec=", path, "\"?"));
  }
  const absl::StatusOr<std::string> text = ReadTextFile(path, kMaxSpecMebibytes);
  if (!text.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(
        text.status().message(), "; the agent takes name=value options, a .properties file, or ",
        "SOURCE_FOLDERS,APP_NAME"));
  }
  WEFT_ASSIGN_OR_RETURN(Spec spec, ParseMemDefenderSpec(*text, path));
  if (!spec.memdefender || spec.memdefender->source_roots.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(path, ": needs the key general.sourcePaths"));
  }
  return spec;
}

}  // namespace

absl::StatusOr<Config> ConfigFromAgentOptions(std::string_view options) {
  const std::vector<std::string> pieces = SplitAtSingleCommas(options);
  // MemDefender's arguments come first. Weft's own options may follow them.
  const size_t positional = std::ranges::find_if(pieces, IsAssignment) - pieces.begin();
  absl::StatusOr<Spec> base = Spec{};
  if (positional == 1) base = ReadPropertiesForm(pieces[0]);
  if (positional > 1) base = MemDefenderSpec(pieces[0], pieces[1], positional > 2 ? pieces[2] : "");
  if (!base.ok()) return positional == 1 ? base.status() : At("agent options", base.status());

  Options named;
  for (size_t i = positional; i < pieces.size(); ++i) {
    WEFT_RETURN_IF_ERROR(At("agent options", ReadAssignment(pieces[i], named)));
  }
  return LoadConfig(named, *std::move(base));
}

std::string RunNamedIn(std::string_view options) {
  std::string run;
  for (const std::string& piece : SplitAtSingleCommas(options)) {
    const size_t equals = piece.find('=');
    if (equals != piece.npos && absl::StripAsciiWhitespace(piece.substr(0, equals)) == kRunOption) {
      run = piece.substr(equals + 1);
    }
  }
  return run;
}

std::string FormatAgentOptions(const Options& options) {
  std::vector<std::string> pieces;
  const auto add = [&](std::string_view name, std::string_view value) {
    pieces.push_back(absl::StrCat(name, "=", absl::StrReplaceAll(value, {{",", ",,"}})));
  };
  for (const std::string& spec : options.specs) add("spec", spec);
  if (options.sites) add("sites", *options.sites);
  for (const std::string& glob : options.include) add("include", glob);
  for (const std::string& glob : options.exclude) add("exclude", glob);
  if (options.out) add("out", *options.out);
  if (options.track) add("track", Name(*options.track));
  if (options.indirect) add("indirect", Name(*options.indirect));
  if (options.interval) add("interval", absl::FormatDuration(*options.interval));
  if (options.on_violation) {
    add("on-violation", kOnViolationNames[static_cast<size_t>(*options.on_violation)]);
  }
  return absl::StrJoin(pieces, ",");
}

}  // namespace weft
