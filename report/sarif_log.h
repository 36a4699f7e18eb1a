#ifndef WEFT_REPORT_SARIF_LOG_H_
#define WEFT_REPORT_SARIF_LOG_H_

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/site_place.h"

// The parts of SARIF 2.1.0 that leaks and violations share. Include it from `.cc` files only.
namespace weft::sarif {

using Json = nlohmann::ordered_json;

Json Message(std::string_view text);

// `file` is where the class is. An unknown place gives an empty location.
Json Location(const SitePlace& place, std::string_view file);

// A log of one run.
class Log {
 public:
  // Returns its index. With a rule, the run has `results` even if it found nothing.
  size_t AddRule(Json rule);
  void AddResult(Json result) { results_.push_back(std::move(result)); }
  void Notify(const char* level, std::string_view text);

  std::string Text() const;

 private:
  Json rules_ = Json::array();
  Json results_ = Json::array();
  Json notifications_ = Json::array();
};

}  // namespace weft::sarif

#endif  // WEFT_REPORT_SARIF_LOG_H_
