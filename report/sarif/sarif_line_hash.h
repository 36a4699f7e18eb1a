#ifndef WEFT_REPORT_SARIF_SARIF_LINE_HASH_H_
#define WEFT_REPORT_SARIF_SARIF_LINE_HASH_H_

#include <string>
#include <string_view>
#include <vector>

namespace weft::sarif {

// The `primaryLocationLineHash` of each line of a file. GitHub's upload action computes its own
// and warns of any difference, so these are the same: a polynomial over the 100 UTF-16 units that
// start at the line, blanks left out, and then the number of lines so far that have that hash.
std::vector<std::string> LineHashes(std::string_view source);

}  // namespace weft::sarif

#endif  // WEFT_REPORT_SARIF_SARIF_LINE_HASH_H_
