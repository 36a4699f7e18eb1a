{
  global: Agent_OnAttach; Agent_OnLoad; JNI_OnLoad;
  local: *;
};
