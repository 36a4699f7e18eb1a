#include "cli/completion.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "report/formats/formats.h"
#include "specs/config/config.h"
#include "specs/config/options.h"

namespace weft {
namespace {

// Where nothing matches, the shell offers file names.
constexpr char kScript[] = R"sh(_weft() {
  local word=$${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices='$0 --help --version'
  elif [[ " $${COMP_WORDS[*]:0:COMP_CWORD} " != *' -- '* ]]; then
    case $${COMP_WORDS[1]}:$${COMP_WORDS[COMP_CWORD - 1]}:$$word in
      *:--track:*) choices='$1' ;;
      *:--indirect:*) choices='$2' ;;
      *:--spec:?*) choices='$3' ;;
      *:--on-violation:*) choices='record throw' ;;
      check:--fail-on:*) choices=violation ;;
      *:--fail-on:*) choices='leak violation' ;;
      sites:--format:*) choices='text json csv' ;;
      check:--format:*) choices='text json sarif' ;;
      report:--format:*) choices='$5' ;;
      *:--format:*) choices='text json' ;;
$4    esac
  fi
  COMPREPLY=($$(compgen -W "$$choices" -- "$$word"))
}
complete -o default -F _weft weft
)sh";

}  // namespace

std::string CompletionScript(const std::vector<CompletedCommand>& commands) {
  std::vector<std::string_view> names;
  std::string cases;
  for (const auto& [name, options] : commands) {
    names.push_back(name);
    absl::StrAppend(&cases, "      ", name, ":*:-*) choices='", absl::StrJoin(options, " "),
                    "' ;;\n");
  }
  return absl::Substitute(kScript, absl::StrJoin(names, " "), absl::StrJoin(kTrackNames, " "),
                          absl::StrJoin(kIndirectNames, " "), absl::StrJoin(kPackNames, " "), cases,
                          absl::StrJoin(ReportFormatNames(), " "));
}

}  // namespace weft
