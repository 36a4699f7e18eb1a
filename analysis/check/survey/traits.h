#ifndef WEFT_ANALYSIS_CHECK_SURVEY_TRAITS_H_
#define WEFT_ANALYSIS_CHECK_SURVEY_TRAITS_H_

#include <map>
#include <optional>
#include <vector>

#include "analysis/check/survey/survey.h"

namespace weft::check {

// How a value behaves from one run of repeated code to the next.
struct Traits {
  auto operator<=>(const Traits&) const = default;

  bool lasts = false;   // It is the same object each time.
  bool varies = false;  // It may be one of ever more values.
  // Where a lasting object is kept: in a field, or else in a local that was made before the loop.
  Place read;
  Made local;
  bool within = false;  // It is an entry of the collection that is kept there.
};

// One method as repeated code runs it, and the traits of its values.
class Turn {
 public:
  struct Setting {
    MethodId method = kNone;
    std::vector<Traits> operands;
    // What is repeated, if not the whole method. All that is made outside it lasts.
    std::optional<std::pair<uint32_t, uint32_t>> part;
    std::string_view host;  // A class whose objects last, as that of a server does.
  };

  // It looks into the results of calls up to `depth` deep.
  Turn(Survey& survey, Setting setting, int depth = 2)
      : survey_(survey),
        setting_(std::move(setting)),
        values_(survey.ValuesOf(setting_.method)),
        depth_(depth) {}

  const Setting& setting() const { return setting_; }
  bool Repeats(Def def) const;

  Traits Of(Def def);
  Traits OfOperand(uint32_t index, size_t operand);
  // Those that a call passes, or that a lambda's body gets of what it captured.
  std::vector<Traits> Passed(uint32_t index);

 private:
  Traits Compute(Def def);
  Traits OfField(Place place);
  Traits OfCall(Place place);
  Traits OfResult(Place call, MethodId target);
  bool AnyVaries(uint32_t index, size_t first);
  bool Counts(Place place);
  bool IsRefilled(Def def) const;

  Survey& survey_;
  const Setting setting_;
  const Values& values_;
  const int depth_;
  int nesting_ = 0;
  std::map<Def, Traits> known_;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SURVEY_TRAITS_H_
