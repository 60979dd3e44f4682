-- Rings of butterflies slow to a hover, wheel in opposite directions, and leave in new colors.
local butterfly = bullet { shape = "butterfly", color = "violet", size = 6.5 }
local moon = bullet { shape = "bubble", color = "pink", radius = 11, size = 15 }

---@param flock Group
---@param side integer
local function dance(flock, side)
  flock:set(0.3, nil, 50, "out")
  wait(50)
  flock:look { color = side > 0 and "cyan" or "magenta" }
  flock:rotate(side * 100, 50, "smooth")
  flock:set(1.4, nil, 50)
  wait(90)
  flock:rotate(-side * 25, 90)
end

return function()
  local x, y = boss():position()
  while true do
    local angle = random(0, 360)
    for layer = 1, 4 do
      for side = -1, 1, 2 do
        task(dance, butterfly:ring(x, y, 7.4 - layer * 1.2, angle, difficulty(10, 16, 22, 28)), side)
      end
      wait(6)
    end
    wait(70)
    moon:fan(x, y, 1.7, aim(x, y), 3, 70)
    wait(50)
  end
end
