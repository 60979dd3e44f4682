-- Hearts that rise into the mirror at the top of the field come back from its other side as broken glass.
local glass = laser { color = "cyan", length = 384, harmless = true, warning = 0, life = 82 }
local heart = bullet { shape = "heart", color = "pink", radius = 3.5, size = 6 }

local function reflect()
  local behind = rect(field.left, field.top + 8, field.right, field.top + 40)
  while true do
    for _, b in ipairs(behind:bullets()) do
      local x = b:position()
      local _, angle = b:motion()
      b:teleport(-x, field.top)
      b:set(1.5, -angle)
      b:look { shape = "crystal", color = "cyan" }
    end
    wait(2)
  end
end

return function()
  local x, y = boss():position()
  task(reflect)
  while true do
    glass:fire(field.left, field.top - 2, 0, 0)
    local angle = aim(x, y)
    for i = 0, 5 do
      local count = difficulty(7, 11, 15, 19)
      heart:volley(x, y, 2 - i * 0.05, angle, { ring = count, fan = i == 0 and 1 or 2, spread = 13 * sin(i * 30) })
      wait(5)
    end
    wait(52)
  end
end
