#ifndef WEFT_SPECS_ENTRIES_MODELLED_EVENTS_H_
#define WEFT_SPECS_ENTRIES_MODELLED_EVENTS_H_

#include "specs/models/models.h"
#include "specs/rules/rule.h"

namespace weft {

// Gives the rule an event for each call of the models that its `follows` asks for.
void AddModelledEvents(const Models& models, guards::Rule& rule);

}  // namespace weft

#endif  // WEFT_SPECS_ENTRIES_MODELLED_EVENTS_H_
