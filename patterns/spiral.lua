-- A spiral of petals.
local petal = bullet { shape = "petal", color = "pink", turn = 0.4, accel = 0.01 }

return function(args)
  local angle = 0
  while true do
    petal:ring(0, 120, 1.5, angle, args.arms or 5)
    angle = angle + 7
    wait(4)
  end
end
