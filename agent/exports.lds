{
  global: Agent_OnAttach; Agent_OnLoad; JNI_OnLoad; Java_weft_api_Engine_start;
  local: *;
};
