{
  global: Agent_OnLoad; JNI_OnLoad;
  local: *;
};
