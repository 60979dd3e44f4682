-- Time stops, and while everything hangs the boss steps aside and lays a wheel of knives round the player.
local tick = bullet { shape = "ring", color = "gold", size = 5.5, sound = "pop" }
local knife = bullet {
  shape = "kunai", color = "cyan", radius = 2, length = 10, size = 6, accel = 0.02, max_speed = 2, edge = "keep", life = 330,
}
local dagger = knife:derive { color = "red" }

-- The wheel has a gap on the side with the most room.
local function lay_wheel(x, y, lean)
  local count, gap = difficulty(14, 20, 26, 32), atan2(-60 - y, -x)
  for i = 0, count - 1 do
    local angle = gap + lean * (35 + 290 * i / (count - 1))
    knife:fire(x + 95 * cos(angle), y + 95 * sin(angle), 0, angle + 180 + lean * 14)
    dagger:fire(x + 120 * cos(angle), y + 120 * sin(angle), 0, angle + 180)
    wait(i % 2 + 1)
  end
end

return function()
  local keeper, lean = boss(), 1
  while true do
    local x, y = keeper:position()
    for hour = 1, 7 do
      tick:volley(x, y, 1.5, lean * hour * 4, { ring = 12, stack = difficulty(1, 2, 3, 3), gap = 0.12 })
      wait(18)
    end
    stop_time(90)
    keeper:move(lean * 70, 120, 60)
    lay_wheel(player.x, player.y, lean)
    wait(190)
    lean = -lean
  end
end
