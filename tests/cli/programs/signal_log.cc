// Prints "ready", and then the number of each signal that it gets, until the last real-time one.

#include <csignal>
#include <iostream>

int main() {
  sigset_t signals;
  sigfillset(&signals);
  sigdelset(&signals, SIGCONT);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  std::cout << std::unitbuf << "ready\n";
  for (int number = 0; (number = sigwaitinfo(&signals, nullptr)) != SIGRTMAX;) {
    if (number > 0) std::cout << number << "\n";
  }
}
