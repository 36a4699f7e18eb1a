#ifndef WEFT_ANALYSIS_CHECK_SURVEY_CONTAINERS_H_
#define WEFT_ANALYSIS_CHECK_SURVEY_CONTAINERS_H_

#include <optional>
#include <vector>

#include "analysis/check/survey/survey.h"

namespace weft::check {

// What becomes of the entries of a collection, over the whole program.
struct Upkeep {
  // It is one of the JDK's, or a modelled one, that is made once and has no capacity.
  bool plain = false;
  bool weak = false;
  bool in_sight = false;  // Every use of it is known, so the rest is whole.
  bool compared = false;  // Its size is held against some limit.
  bool iterated = false;
  std::vector<Place> removals;
};

Upkeep UpkeepOf(Survey& survey, FieldId field, bool of_entries_too = false);
Upkeep UpkeepOf(Survey& survey, Made made, bool of_entries_too = false);

// The class of the collection that a value is, or is a view of; or else what it is declared as.
std::string_view CollectionClassOf(Survey& survey, Made made);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SURVEY_CONTAINERS_H_
