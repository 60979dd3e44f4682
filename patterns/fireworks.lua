-- Rockets climb on trails of sparks and burst into shells that slow, droop and fall.
local spark = bullet { shape = "pellet", color = "gold", size = 2, glow = true, harmless = true, life = 26 }
local star = bullet { shape = "star", size = 5, glow = true, drag = 0.025, accel_y = -0.034, sound = "boom" }
local comet = bullet { shape = "flame", color = "white", radius = 4, size = 6, sound = "whoosh" }

---@param outer Color
---@param inner Color
---@return Kind
local function rocket(outer, inner)
  local count = difficulty(16, 24, 32, 40)
  return bullet {
    shape = "flame", color = outer, size = 7, harmless = true,
    steps = {
      { speed = 0.4, over = 60 },
      { fork = true, forever = true, { fire = spark, speed = 0.5, rotate = 180, spray = 2, scatter = 70 }, { wait = 2 } },
      { wait = 60 },
      { fire = star:derive { color = outer }, speed = 2.7, ring = count },
      { fire = star:derive { color = inner, shape = "ball", size = 4 }, speed = 1.8, ring = count * 0.7 },
      { fire = star:derive { color = "white", shape = "pellet", size = 4 }, speed = 0.9, ring = count / 3 },
      { fire = comet, speed = 2, aim = 0 },
      { vanish = true },
    },
  }
end

local rockets = { rocket("red", "gold"), rocket("cyan", "blue"), rocket("magenta", "pink"), rocket("lime", "teal") }

return function()
  local side = 1
  while true do
    for _, kind in ipairs(rockets) do
      kind:fire(side * random(30, 130), field.bottom, random(9.5, 12), 90 - side * random(0, 6))
      side = -side
      wait(58)
    end
  end
end
