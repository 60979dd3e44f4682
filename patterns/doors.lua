-- Rows of doors come down; shot open, a golden one spills treasure and a red one a fountain of flames.
local flame = bullet { shape = "flame", color = "red", size = 6, max_speed = 3 }
local key = bullet { shape = "kunai", color = "violet", size = 5.5, sound = "shot" }
local door = enemy {
  color = "violet", health = 24, score = 800,
  polygon = { { -15, -22 }, { 15, -22 }, { 15, 10 }, { 9, 20 }, { 0, 24 }, { -9, 20 }, { -15, 10 } },
}
local knob = bullet { shape = "star", color = "white", size = 7, spin = 2, harmless = true, immune = true }

local function treasure(_, x, y)
  drop(x, y, { power = 4, score = 3 })
  shared.plunder = (shared.plunder or 0) + 1
end

local function trap(_, x, y)
  for i, each in ipairs(flame:fan(x, y, 1.7, 90, difficulty(9, 15, 21, 27), 160):members()) do
    each:change { accel_y = -0.016 - i % 3 * 0.004 }
  end
end

---@param self Enemy
local function stand(self, x, y, lucky)
  knob:fire(x, y, 0, 0):attach(self)
  self:move(x, y, 60, "out")
  wait(60)
  -- Its color gives it away, but only after a while.
  self:change({ color = lucky and "gold" or "red" }, 40)
  for _ = 1, 2 do
    key:volley(x, y - 20, 1.7, aim(x, y - 20), { fan = 3, spread = 70, stack = difficulty(1, 2, 3, 4), gap = 0.2 })
    wait(90)
  end
  if not lucky then trap(self, x, y) end
  self:change({ alpha = 0, harmless = true, life = 20 }, 20)
end

return function(args)
  for row = 1, args.rows or 4 do
    local count = 5 + row % 2
    for i = 1, count do
      local x, lucky = (i - (count + 1) / 2) * 62, random(0, 1) < 0.5
      local one = door:derive { on_death = lucky and treasure or trap }:spawn(x, field.top + 30)
      one:task(stand, x, 160 - row % 2 * 65, lucky)
      wait(8)
    end
    wait(130)
  end
end
