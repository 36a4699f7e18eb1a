#ifndef WEFT_REPORT_SARIF_SARIF_LOG_H_
#define WEFT_REPORT_SARIF_SARIF_LOG_H_

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/site_place.h"
#include "report/sarif/sarif_repository.h"

// The parts of SARIF 2.1.0 that leaks and violations share, in the form that GitHub's code scanning
// needs. Include it from `.cc` files only.
namespace weft::sarif {

using Json = nlohmann::ordered_json;

Json Message(std::string_view text);

// A place, and what `SourceClue` needs to find its file.
struct Spot {
  SitePlace place;
  std::string file;
  std::string origin;
  std::string snippet;
};

// A log of one run.
class Log {
 public:
  // Files are named from the root of the repository around `folder`.
  explicit Log(const std::string& folder) : repository_(folder) {}

  // It always has a file and a line. For an unknown place they are the project's.
  Json Location(const Spot& spot);

  // Returns its index. No text may be empty.
  size_t AddRule(std::string_view id, std::string_view summary, std::string_view description,
                 std::string_view help, std::string_view origin = "");
  // Places `result` at the first of `spots` that is in the repository, or else at the first that
  // is known. `identity` tells it from the rule's other results, and has no line.
  void AddResult(size_t rule, Json result, const std::vector<Spot>& spots,
                 std::string_view identity);

  void Notify(const char* level, std::string_view text);
  // Says what was not looked at. A run that has such a gap and no result has failed, since an
  // empty list would otherwise close every alert.
  void AddGap(std::string_view text) { gaps_.emplace_back(text); }

  std::string Text() const;

 private:
  const Repository::Match& FileOf(const Spot& spot);
  // Empty if the line cannot be read.
  std::string LineHash(const Spot& spot);

  Repository repository_;
  std::map<std::string, std::vector<std::string>> line_hashes_;
  std::map<std::string, int> alike_;
  std::set<std::string> doubts_;  // About files.
  std::vector<std::string> gaps_;
  Json rules_ = Json::array();
  Json results_ = Json::array();
  Json notifications_ = Json::array();
};

}  // namespace weft::sarif

#endif  // WEFT_REPORT_SARIF_SARIF_LOG_H_
