-- Mines sink into the field and arm; shots at them wound the boss, and each blast sets off its neighbors.
local blast = bullet {
  shape = "bubble", color = "orange", radius = 4, size = 5, glow = true, immune = true, life = 64,
  steps = { { radius = 40, over = 36, ease = "out" }, { wait = 44 }, { harmless = true }, { alpha = 0, over = 20 } },
}
local shard = bullet { shape = "rice", color = "gold", size = 5, accel = 0.015, max_speed = 1.8, sound = "boom" }
local ping = bullet { shape = "ring", color = "cyan", size = 5, sound = "pop" }
local casing = enemy { shape = "sigil", color = "gray", radius = 10, size = 14, score = 500, spin = 1 }
local laid = {}

local function explode(mine, x, y)
  mine:kill()
  laid[mine] = nil
  blast:fire(x, y, 0, 0)
  shard:ring(x, y, 0.6, aim(x, y), difficulty(6, 10, 14, 18))
  task(function()
    wait(24)
    for other in pairs(laid) do
      local other_x, other_y = other:position()
      if other_x and (other_x - x) ^ 2 + (other_y - y) ^ 2 < 75 ^ 2 then other:hurt(14) end
    end
  end)
end

local function sink(mine, x, y)
  mine:move(x, y, 200, "out")
  wait(70)
  mine:change { color = "teal", health = 14, damage_to = boss(), on_death = explode }
  wait(100)
  mine:change({ color = "red", spin = 12 }, 90)
  wait(90)
  explode(mine, mine:position())
end

return function()
  local x, y = boss():position()
  -- Treasure taken from doors.lua earlier in the stage brings more mines.
  local count = 5 + math.min(shared.plunder or 0, 8) / 4
  while true do
    for i = 1, count do
      local mine = casing:spawn(x, y)
      laid[mine] = true
      mine:task(sink, (i - 0.5) * 340 / count - 170, random(-90, 40))
      wait(10)
    end
    ping:volley(x, y, 1.3, aim(x, y), { ring = difficulty(16, 24, 32, 40), stack = 3, gap = 0.15 })
    wait(110)
  end
end
