-- About 2,000 bullets at once.
local slow = bullet { radius = 2 }
local dart = bullet { radius = 3 }

return function()
  for beat = 0, math.huge do
    slow:ring(0, 120, 1.2, random(0, 360), 36)
    if beat % 10 == 0 then dart:fan(0, 120, 3, aim(0, 120), 3, 30) end
    wait(4)
  end
end
