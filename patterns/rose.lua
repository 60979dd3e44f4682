-- Petals open along a rose curve, turn as one flower, and swell until they fill the field.
local count = difficulty(60, 90, 120, 150)
local petal = bullet {
  shape = "petal", color = "#ff3060", radius = 2.5, size = 5.5, life = 520, edge = "keep", values = { "spin" },
  place = function(b)
    local along = b.index * 360 / count
    local opened = 95 * (1 - math.exp(-b.age / 22)) + b.age ^ 2 / 330
    local radius = opened * (0.55 + 0.45 * math.abs(cos(2.5 * along)))
    local angle = b.start_angle + b.spin * math.sqrt(b.age)
    return radius * cos(angle), radius * sin(angle)
  end,
}
local blooms = { petal, petal:derive { color = "magenta" }, petal:derive { color = "#ffb060" } }
local thorn = bullet { shape = "kunai", color = "green", size = 5.5, sound = "shot" }

return function()
  local x, y = boss():position()
  local spin = 2.5
  while true do
    for _, bloom in ipairs(blooms) do
      bloom:ring(x, y, 0, random(0, 72), count, spin)
      spin = -spin
      wait(72)
    end
    thorn:volley(x, y, 1.8, aim(x, y), { fan = 3, spread = 44, stack = 5, gap = 0.2 })
  end
end
