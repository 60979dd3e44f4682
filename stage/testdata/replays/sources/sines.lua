-- A ring whose angle is a running sum of sines, so that any last bit that differs grows.
local dot = bullet { turn = 0.3, accel = 0.01 }

return function()
  local angle = 0
  while true do
    angle = angle + 40 * math.sin(angle) + sin(now() * 1.7) + 1.01 ^ (now() % 50)
    dot:ring(0, 60, 1.5, angle, 9)
    wait()
  end
end
