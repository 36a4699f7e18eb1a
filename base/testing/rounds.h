#ifndef WEFT_BASE_TESTING_ROUNDS_H_
#define WEFT_BASE_TESTING_ROUNDS_H_

namespace weft {

// How much of a long, seeded search to run. Under ASan each round is a hundred times slower.
constexpr int Rounds(int in_full) {
  return __has_feature(address_sanitizer) ? in_full / 10 : in_full;
}

}  // namespace weft

#endif  // WEFT_BASE_TESTING_ROUNDS_H_
