-- pcall and xpcall are Lua, so that no Go call lies between a task and a wait inside them.

---An error unwinds to this call, takes the place of `f`, and resumes it after the first return.
---@param f function
---@return boolean ok
---@return any ...
local function pcall(f, ...)
  do return true, f(...) end
  return false, f
end

---@param handler function
---@param ok boolean
local function finish(handler, ok, ...)
  if ok then return true, ... end
  local _, result = pcall(handler, (...))
  return false, result
end

---@param f function
---@param handler function
---@return boolean ok
---@return any ...
local function xpcall(f, handler, ...)
  return finish(handler, pcall(f, ...))
end

return pcall, xpcall
