#ifndef WEFT_CLI_COMMON_CODE_ORIGINS_H_
#define WEFT_CLI_COMMON_CODE_ORIGINS_H_

#include <string>
#include <string_view>

namespace weft {

// The file or folder of a code source's URL: `/my app.jar` of `file:/my%20app.jar!/lib/a.jar!/`.
std::string FileOfOrigin(std::string_view location);

}  // namespace weft

#endif  // WEFT_CLI_COMMON_CODE_ORIGINS_H_
