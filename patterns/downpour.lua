-- Gusts of rain sweep the field, and there is shelter under roofs that drift across it.
local roof = enemy { color = "orange", wall = true, harmless = true, polygon = { { -46, -6 }, { 46, -6 }, { 0, 14 } } }
local drop = bullet {
  shape = "needle", color = "blue", radius = 2, size = 5, values = { "gust" },
  steps = { { drift_x = function(b) return b.gust end, drift_y = -1.2, over = 120 } },
}
local drops = { drop, drop:derive { color = "cyan" } }
local leaf = bullet { shape = "petal", color = "gold", radius = 3.5, size = 7, accel_x = 0.004 }
local lightning = laser { color = "yellow", width = 12, warning = 70, life = 24, grow = 6 }

local function shelter()
  roof:spawn(-70, -70, 0.6, 0)
  roof:spawn(90, 10, 0.6, 180)
  while true do
    roof:spawn(field.left - 60, -70, 0.6, 0)
    roof:spawn(field.right + 60, 10, 0.6, 180)
    wait(330)
  end
end

local function storm()
  while true do
    wait(170)
    lightning:fire(player.x, field.top, 0, 270)
    leaf:volley(field.left, 130, 1.3, 310, { spray = 9, scatter = 50, speed_scatter = 0.6 })
  end
end

return function()
  task(shelter)
  task(storm)
  while true do
    for i = 1, difficulty(1, 2, 3, 4) do
      local x = random(field.left - 40, field.right + 40)
      drops[i % 2 + 1]:fire(x, field.top + 10, random(1.2, 1.8), 270, 0.6 * sin(elapsed() * 0.7))
    end
    wait(1)
  end
end
