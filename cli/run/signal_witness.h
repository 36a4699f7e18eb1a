#ifndef WEFT_CLI_RUN_SIGNAL_WITNESS_H_
#define WEFT_CLI_RUN_SIGNAL_WITNESS_H_

#include <sys/types.h>

#include <csignal>

namespace weft {

// Tells a signal that was sent to this process alone from one that its whole process group or
// control group got, which the system does not. It keeps an idle child in those groups with every
// signal blocked, and reads in /proc which are pending there.
//
// The child is `cat` and not a fork of ours, so that `pkill weft` and `pidof weft` pass over it. It
// ends when we do, with its input. If it cannot be started, it witnesses nothing.
class SignalWitness {
 public:
  // This process must have `watched` blocked.
  explicit SignalWitness(const sigset_t& watched);
  SignalWitness(const SignalWitness&) = delete;
  SignalWitness& operator=(const SignalWitness&) = delete;
  ~SignalWitness();

  // Whether the child got the signal `number` too, which this process has just taken. A sender may
  // come to it after us, as `timeout` and systemd do, so a "no" takes a quarter of a second.
  bool AlsoGot(int number);

  // Forgets the signals that the child has got, and discards our own pending ones of those numbers.
  void Clear();

 private:
  void Start();

  const sigset_t watched_;
  pid_t pid_ = 0;
  int input_ = -1;
};

}  // namespace weft

#endif  // WEFT_CLI_RUN_SIGNAL_WITNESS_H_
