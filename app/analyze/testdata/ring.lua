-- A ring with no gaps spreads from each of four places. Only one place is left out by all of them.
local dot = bullet { radius = 4 }

return function()
  for _, from in ipairs { { 0, 200 }, { -180, 100 }, { 180, 0 }, { 60, -210 } } do
    local blind = atan2(-60 - from[2], -100 - from[1])
    dot:fan(from[1], from[2], 2, blind + 180, 400, 350)
    wait(120)
  end
end
