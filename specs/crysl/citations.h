#ifndef WEFT_SPECS_CRYSL_CITATIONS_H_
#define WEFT_SPECS_CRYSL_CITATIONS_H_

#include <string>
#include <string_view>

#include "specs/crysl/syntax.h"
#include "specs/rules/language/tokens.h"

// The sections that say why a rule exists: WEAKNESSES, VULNERABILITIES and REFERENCES.
namespace weft::crysl {

// Reads `CWE-327` or `CVE-2020-0001`: the catalogue and so many numbers.
std::string ParseCatalogueEntry(guards::TokenReader& in, std::string_view catalogue, int numbers);
// Reads `"Title", "Author", "Link", {1-3, 7}`, whose pages are optional.
std::string ParseReference(guards::TokenReader& in);

// Sentences for a report; empty if the rule cites nothing.
std::string ReasonOf(const Syntax& syntax);

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_CITATIONS_H_
