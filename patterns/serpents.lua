-- Chains of scales wind outward like snakes behind their golden heads.
local scale = bullet {
  shape = "rice", size = 6, values = { "swing" },
  steer = function(b) return b.speed, b.start_angle + b.swing * cos(b.age * 4.5) end,
}
local head = scale:derive { shape = "flame", color = "gold", radius = 4, size = 8 }
local venom = bullet { shape = "ball", color = "purple", radius = 4 }
local body = {}
for i = 1, 12 do
  body[i] = scale:derive { color = 70 + i * 11, size = 6.6 - i * 0.15 }
end

---@param x number
---@param y number
---@param angle number
---@param swing number Degrees to each side of its course.
local function brood(x, y, angle, swing)
  local count = difficulty(8, 12, 16, 20)
  head:ring(x, y, 2, angle, count, swing)
  for _, kind in ipairs(body) do
    wait(4)
    kind:ring(x, y, 2, angle, count, swing)
  end
end

return function()
  local x, y = boss():position()
  local swing = 42
  while true do
    brood(x, y, aim(x, y), swing)
    venom:ring(x, y, 1.2, aim(x, y), difficulty(9, 15, 21, 27))
    swing = -swing
    wait(14)
  end
end
