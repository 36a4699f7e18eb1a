#ifndef WEFT_ANALYSIS_GUARDS_HIERARCHY_H_
#define WEFT_ANALYSIS_GUARDS_HIERARCHY_H_

#include <string_view>

namespace weft::guards {

// What is known of other classes while one is being woven: the JDK's, and no more. Names are as in
// a class file.
class Hierarchy {
 public:
  virtual ~Hierarchy() = default;

  virtual bool IsJdk(std::string_view name) = 0;
  // Whether it is a final class of the JDK's.
  virtual bool IsFinal(std::string_view name) = 0;
  // False unless both are the JDK's or they are the same.
  virtual bool IsSubtype(std::string_view name, std::string_view supertype) = 0;
  // Whether the class's own calls go unseen.
  virtual bool IsOutOfScope(std::string_view name) = 0;
};

}  // namespace weft::guards

#endif  // WEFT_ANALYSIS_GUARDS_HIERARCHY_H_
