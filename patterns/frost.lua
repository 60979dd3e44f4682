-- A spray of sleet freezes in the air, hangs there, and then drifts off in new directions.
local sleet = bullet {
  shape = "crystal", color = "blue", size = 5.5, life = 1200,
  steps = {
    { await = "freeze" },
    { speed = 0, over = 14, ease = "out", color = "#a8c0e0" },
    { await = "thaw" },
    { rotate = function() return random(-150, 150) end, over = 30, color = "cyan" },
    { wait = 20 },
    { speed = function() return random(0.8, 1.4) end, over = 90, ease = "in" },
  },
}
local sleets = { sleet, sleet:derive { color = "violet" }, sleet:derive { color = "teal" } }
local hail = bullet { shape = "ring", color = "blue", radius = 5, sound = "chime" }

return function()
  local self, side = boss(), 1
  while true do
    local x, y = self:position()
    for puff = 1, 27 do
      local spray = { ring = 6, spray = difficulty(1, 2, 3, 4), scatter = 24, speed_scatter = 0.8 }
      sleets[puff % #sleets + 1]:volley(x, y, 2.8, side * puff * 4, spray)
      wait(3)
    end
    wait(15)
    signal("freeze")
    self:move(side * 60, random(100, 140), 60)
    wait(60)

    x, y = self:position()
    hail:volley(x, y, 1.8, aim(x, y), { fan = difficulty(3, 5, 7, 9), spread = 100, stack = 4, gap = 0.3 })
    wait(40)
    signal("thaw")
    wait(200)
    side = -side
  end
end
