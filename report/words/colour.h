#ifndef WEFT_REPORT_WORDS_COLOUR_H_
#define WEFT_REPORT_WORDS_COLOUR_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace weft {

enum class Tone : uint8_t { kPlain, kBad, kGood, kUnsure, kStrong, kFaint };

// Colours text that is laid out and printable already. By default it changes nothing.
struct Palette {
  // In colour only for a terminal that has any, and not if NO_COLOR is set.
  static Palette For(int descriptor);

  // Each line stands by itself, so any may be cut off.
  std::string Paint(Tone tone, std::string_view text) const;

  bool coloured = false;
};

// Whether the descriptor is a terminal that follows escape sequences.
bool IsCapableTerminal(int descriptor);

}  // namespace weft

#endif  // WEFT_REPORT_WORDS_COLOUR_H_
