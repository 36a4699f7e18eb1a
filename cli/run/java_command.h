#ifndef WEFT_CLI_RUN_JAVA_COMMAND_H_
#define WEFT_CLI_RUN_JAVA_COMMAND_H_

#include <string>
#include <vector>

// What a JVM must be told before any agent is loaded, if it is to run watched as it does alone.
namespace weft {

struct JavaCommand {
  std::vector<std::string> words;
  std::vector<std::string> variables;  // As `NAME=VALUE`, over those of Weft's own environment.
};

// Gives the main thread the stack that the agent gives to all later ones. The launcher makes that
// thread, and reads only its own arguments and JDK_JAVA_OPTIONS.
void EnlargeMainStack(JavaCommand& command);

// A JVM that is to write an archive of its classes refuses to start with an agent. Turns that off,
// and says so, if the command, the environment or a file that they lead to asks for one.
// The agent's variable must be there already.
void PutOffClassArchives(JavaCommand& command);

}  // namespace weft

#endif  // WEFT_CLI_RUN_JAVA_COMMAND_H_
