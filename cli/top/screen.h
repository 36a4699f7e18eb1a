#ifndef WEFT_CLI_TOP_SCREEN_H_
#define WEFT_CLI_TOP_SCREEN_H_

#include <termios.h>

#include <csignal>
#include <optional>
#include <string_view>

#include "cli/top/window.h"

namespace weft {

// The whole terminal on stdout, for as long as this lives. A signal that ends or stops the process
// is held back until `Wait`, which gives the terminal back first. The process must have one thread.
class Screen {
 public:
  Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  // A page of any length, if stdout does not say.
  static Window Size();

  // `frame` must fit.
  void Show(std::string_view frame) const;
  // Returns early if the window changes. False if the user has asked to leave, or has gone.
  bool Wait(int millis);

 private:
  void Enter();
  void Leave();
  void RaiseOffScreen(int signal);
  bool ReadKeys() const;

  sigset_t mask_before_ = {};
  int signals_ = -1;
  std::optional<termios> keyboard_before_;  // If stdin is a terminal.
};

}  // namespace weft

#endif  // WEFT_CLI_TOP_SCREEN_H_
