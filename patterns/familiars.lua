-- Wisps circle the boss and throw curving lasers, first one way and then the other.
local wisp = enemy { shape = "wisp", color = "teal", radius = 9, harmless = true }
local ribbon = laser {
  form = "curvy", color = "teal", width = 7, trail = 42, values = { "curl" },
  steer = function(b) return 2.6, b.angle + b.curl * math.max(0, 1 - b.age / 110) end,
}
local ribbons = { [1] = ribbon, [-1] = ribbon:derive { color = "violet" } }
local mote = bullet { shape = "star", color = "gold", size = 5.5, sound = "pop" }

---@param familiar Enemy
---@param master Enemy
local function serve(familiar, master)
  local side = 1
  while true do
    await("cast")
    local x, y = familiar:position()
    local center_x, center_y = master:position()
    ribbons[side]:fan(x, y, 0, atan2(y - center_y, x - center_x), difficulty(2, 3, 4, 5), 56, side * 2.4)
    side = -side
  end
end

return function()
  local self, count = boss(), 6
  local x, y = self:position()
  for i = 1, count do
    local familiar = wisp:spawn(x, y)
    familiar:attach(self, 58, i * 360 / count, 0.7)
    familiar:task(serve, self)
  end
  wait(20)
  while true do
    signal("cast")
    wait(35)
    mote:volley(x, y, 1.3, aim(x, y), { ring = difficulty(16, 28, 36, 44), stack = 2, gap = 0.15 })
    wait(35)
  end
end
