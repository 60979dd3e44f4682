-- Fires every number that portable.lua reports, and the order of args.
local dot = bullet { life = 1, harmless = true }

return function(args)
  for key in pairs(args) do dot:fire(#key, 0, 0, 0) end
  require("portable")(function(value) dot:fire(value % 200, 0, 1, value) end)
end
