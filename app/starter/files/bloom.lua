-- Rings of petals that curl one way, then the other.
local left = bullet { shape = "petal", color = "pink", steps = { { rotate = 70, over = 120 } } }
local right = left:derive { color = "gold", steps = { { rotate = -70, over = 120 } } }

---@param args { petals: integer? }
return function(args)
  local petals = (args.petals or 18) * difficulty(0.7, 1, 1.4, 2)
  while true do
    for _, kind in ipairs { left, right } do
      local x, y = boss():position()
      kind:ring(x, y, 1.6, random(0, 360), petals)
      wait(20)
    end
  end
end
