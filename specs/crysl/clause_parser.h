#ifndef WEFT_SPECS_CRYSL_CLAUSE_PARSER_H_
#define WEFT_SPECS_CRYSL_CLAUSE_PARSER_H_

#include <string_view>
#include <vector>

#include "specs/crysl/syntax.h"
#include "specs/guards/tokens.h"

// The expressions of CrySL, over the variables and labels that `syntax` has so far.
namespace weft::crysl {

guards::Expr ParseClause(guards::TokenReader& in, const Syntax& syntax);

// Each reads a name. One that is not declared fails `in`.
int ParseVariable(guards::TokenReader& in, const Syntax& syntax);
std::vector<int> ParseLabel(guards::TokenReader& in, const Syntax& syntax);

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_CLAUSE_PARSER_H_
