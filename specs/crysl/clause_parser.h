#ifndef WEFT_SPECS_CRYSL_CLAUSE_PARSER_H_
#define WEFT_SPECS_CRYSL_CLAUSE_PARSER_H_

#include "specs/crysl/syntax.h"
#include "specs/rules/language/tokens.h"

// The expressions of CrySL, over the variables and labels that `syntax` has so far.
namespace weft::crysl {

// These leave the clause's `text` to the caller.
Clause ParseClause(guards::TokenReader& in, const Syntax& syntax);
// Of ENSURES if it `holds`, and otherwise of NEGATES.
Promise ParsePromise(guards::TokenReader& in, const Syntax& syntax, bool holds);

// Reads a name. One that is not declared fails `in`.
int ParseVariable(guards::TokenReader& in, const Syntax& syntax);

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_CLAUSE_PARSER_H_
