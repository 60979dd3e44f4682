-- Globes of pearls swell as they turn; the near side is large, bright and in front, and the far side small and dim.
local meridians, parallels = difficulty(14, 20, 26, 30), difficulty(4, 5, 6, 7)

-- A pearl's place on a globe of radius 1, with z toward the viewer.
local function on_globe(b)
  local latitude = 180 * (b.index % parallels + 1) / (parallels + 1) - 90
  local longitude = 360 * math.floor(b.index / parallels) / meridians + b.turning * math.sqrt(b.age)
  local x, y, z = cos(latitude) * cos(longitude), sin(latitude), cos(latitude) * sin(longitude)
  y, z = y * cos(25) - z * sin(25), y * sin(25) + z * cos(25)
  return x * cos(b.start_angle) - y * sin(b.start_angle), x * sin(b.start_angle) + y * cos(b.start_angle), z
end

local function nearness(b)
  local _, _, z = on_globe(b)
  return (z + 1) / 2
end

local pearl = bullet {
  shape = "ball", edge = "keep", life = 520, values = { "turning", "hue" },
  place = function(b)
    local x, y = on_globe(b)
    local radius = 95 * (1 - math.exp(-b.age / 25)) + b.age ^ 2 / 700
    return radius * x, radius * y - b.age ^ 2 / 1400
  end,
  radius = function(b) return 1.2 + 3.3 * nearness(b) end,
  size = function(b) return 2.2 + 5 * nearness(b) end,
  alpha = function(b) return math.min(0.5 + nearness(b), 1, (520 - b.age) / 20) end,
  color = function(b) return b.hue - 60 * nearness(b) end,
  layer = nearness,
  steps = { { wait = 500 }, { harmless = true } },
}
local comet = bullet { shape = "arrow", color = "lime", size = 6, layer = 2, sound = "whoosh" }

return function()
  local x, y = boss():position()
  local turning = 7
  while true do
    pearl:fan(x, y, 0, random(-30, 30), meridians * parallels, 0, turning, turning > 0 and 240 or 380)
    wait(150)
    comet:volley(x, y, 2, aim(x, y), { stack = 3, gap = 0.25 })
    wait(40)
    turning = -turning
  end
end
