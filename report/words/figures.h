#ifndef WEFT_REPORT_WORDS_FIGURES_H_
#define WEFT_REPORT_WORDS_FIGURES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Numbers for people to read. None is negative, and the locale plays no part.
namespace weft {

// `1,234,567`.
std::string Grouped(int64_t count);

// `512 B`, `1.5 KiB`, `20.0 MiB`.
std::string ByteSize(int64_t bytes);

// Whether an estimate says enough to be shown. If not, only its upper bound is.
inline bool IsWorthShowing(int64_t value, int64_t error) { return value >= error; }

// `1 class`, `1,200 classes`.
std::string Counted(int64_t count, std::string_view noun);

// `a, b, c and 2 more`. A repeat of the one before is left out.
std::string FirstFew(std::vector<std::string> names, size_t most = 3);

}  // namespace weft

#endif  // WEFT_REPORT_WORDS_FIGURES_H_
