-- Moths settle in a row and spin wheels of sparks; each one shot down bursts into a last ring.
local spark = bullet { shape = "rice", color = "gold", size = 5.5, sound = "pop" }
local soot = bullet { shape = "pellet", color = "violet", accel = 0.01, max_speed = 1.6 }
local sting = bullet { shape = "ball", color = "red", radius = 4, sound = "shot" }
local wheel = emitter {
  turn = 1.4, life = 240,
  steps = { forever = true,
    { times = 4, { fire = spark, speed = 1.4, ring = difficulty(3, 5, 7, 9) }, { wait = 4 } },
    { wait = 28 },
  },
}
local counterwheel = wheel:derive { turn = -1.4 }
local moth = enemy {
  shape = "moth", color = "violet", radius = 15, health = 36, life = 520, drops = { power = 6, score = 2 },
  on_death = function(_, x, y) soot:ring(x, y, 0.4, aim(x, y), difficulty(10, 18, 24, 30)) end,
}

---@param self Enemy
---@param x number
---@param y number
local function settle(self, x, y)
  self:move(x, y, 60, "out")
  wait(60)
  local kind = x < 0 and wheel or counterwheel
  kind:fire(x, y, 0, 270):attach(self)
  for _ = 1, 3 do
    wait(80)
    sting:fan(x, y, 2, aim(x, y), 3, 36)
  end
  wait(30)
  self:set(2, 90, 60, "in")
end

return function()
  for _, place in ipairs { { 45, 150 }, { 125, 110 } } do
    for side = -1, 1, 2 do
      moth:spawn(side * place[1], field.top + 24):task(settle, side * place[1], place[2])
    end
    wait(70)
  end
end
