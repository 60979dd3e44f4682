-- Scouts glide in, fire at the player and leave.
local dart = bullet { shape = "kunai", color = "cyan" }
local scout = enemy { health = 8, color = "teal", drops = { power = 3 } }

---@param self Enemy
local function attack(self)
  local x = self:position()
  self:move(x, 130, 60)
  for _ = 1, 3 do
    wait(60)
    dart:fan(x, 130, 2.2, aim(x, 130), 3, 30)
  end
  self:set(3, 90, 40)
end

---@param args { count: integer? }
return function(args)
  local count = args.count or 4
  for i = 1, count do
    scout:spawn(field.left + (field.right - field.left) * i / (count + 1), field.top + 20):task(attack)
    wait(30)
  end
end
