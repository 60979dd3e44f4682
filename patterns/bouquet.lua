-- Curling ribbons gather to points and open there as flowers, while the boss shuts like a bud.
local ribbon = laser { form = "curvy", trail = 44, width = 4, edge = "keep", life = 420 }
local pollen = bullet { shape = "petal", size = 5.5, accel = 0.012, max_speed = 1.6 }
local thorn = bullet { shape = "kunai", color = "lime", size = 5.5, sound = "shot" }
local colors = { "pink", "gold", "violet", "cyan", "magenta" }

local function flower(x, y, color, curl)
  local from_x, from_y = boss():position()
  local petals = ribbon:derive { color = color, turn = 3 * curl }:ring(from_x, from_y, 2.6, random(0, 72), 5)
  wait(35)
  petals:move(x, y, 55)
  wait(55)
  for i, petal in ipairs(petals:members()) do
    petal:set(2.6, 72 * i)
  end
  petals:change { turn = 7 * curl }
  wait(52)
  pollen:derive { color = color }:volley(x, y, 0.3, aim(x, y), { ring = difficulty(10, 15, 20, 25), fan = 2, spread = 5 })
  petals:change({ turn = 0.25 * curl, speed = 2, edge = "cull" }, 30)
end

return function()
  local bud = boss()
  local x, y = bud:position()
  local curl = 1
  while true do
    bud:change({ damage_rate = 0.3, alpha = 0.5 }, 20)
    local count = difficulty(3, 4, 5, 6)
    for i = 1, count do
      local angle = 270 + curl * 220 * ((i - 1) / (count - 1) - 0.5)
      task(flower, x + 135 * cos(angle), y + 115 * sin(angle), colors[i % #colors + 1], curl)
      wait(9)
    end
    wait(100)
    bud:change({ damage_rate = 1, alpha = 1 }, 20)
    wait(110)
    thorn:volley(x, y, 2, aim(x, y), { stack = 4, gap = 0.25 })
    wait(40)
    curl = -curl
  end
end
