-- Files of drones swoop across the field, loosing aimed darts and leaving power when shot down.
local dart = bullet { shape = "kunai", color = "cyan", size = 5.5, sound = "shot" }
local bead = bullet { shape = "pellet", color = "blue" }
local scout = enemy { shape = "drone", color = "teal", radius = 11, health = 4, score = 300, drops = { power = 2 } }
local leader = scout:derive { color = "gold", health = 8, drops = { power = 4 } }

---@param self Enemy
---@param side integer
---@param rank integer Its place in the file.
local function swoop(self, side, rank)
  wait(30)
  self:rotate(-side * 68, 70, "smooth")
  wait(40)
  local x, y = self:position()
  bead:ring(x, y, 1.3, 270 + side * rank * 5, difficulty(8, 14, 20, 26))
  wait(130 - rank * 12)
  x, y = self:position()
  dart:volley(x, y, 2, aim(x, y), { fan = difficulty(1, 1, 3, 3), spread = 30, stack = 3, gap = 0.25 })
  self:rotate(-side * 60, 60)
end

---@param args { sides?: integer[] } A file comes from the left for -1, and from the right for 1.
return function(args)
  for i = 1, 8 do
    for _, side in ipairs(args.sides or { -1, 1 }) do
      local kind = i == 1 and leader or scout
      kind:spawn(side * 150, field.top + 16, 2, 270):task(swoop, side, i)
    end
    wait(18)
  end
end
