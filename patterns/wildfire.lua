-- Vines of leaves grow over the field; a spark lights one, and the fire leaps from leaf to leaf and sets them flying.
local leaf = bullet { shape = "petal", color = "green", size = 6, delay = 30, life = 330 }
local spark = bullet { shape = "bubble", color = "orange", radius = 5, glow = true, sound = "whoosh" }
local burning = { shape = "flame", color = "orange", size = 8 }
local ember = { color = "red", size = 5.5, accel = 0.012, max_speed = 1.7, life = false }

-- Sets fire to the dry leaves near a bullet, which then do the same.
local function kindle(source, dry, reach)
  local x, y = source:position()
  for _, near in ipairs(circle(x, y, reach):bullets()) do
    if dry[near] then
      dry[near] = nil
      near:change(burning)
      near:task(function()
        wait(5)
        kindle(near, dry, 36)
        wait(20)
        near:change(ember, 20)
      end)
    end
  end
end

return function()
  local x, y = boss():position()
  local curl, leaves = 1, difficulty(8, 12, 16, 20)
  while true do
    local dry, tilt = {}, random(0, 360)
    for i = 1, leaves do
      local out = 24 + 170 * i / leaves
      for vine = 1, 10 do
        local angle = tilt + 36 * vine + curl * out * 0.33
        dry[leaf:fire(x + out * cos(angle), y + out * sin(angle), 0, angle + curl * (i % 2 * 90 + 10))] = true
      end
      wait(4)
    end
    wait(40)
    spark:fire(x, y, 1.6, aim(x, y)):task(function(self)
      while true do
        kindle(self, dry, 18)
        wait(3)
      end
    end)
    wait(140)
    curl = -curl
  end
end
