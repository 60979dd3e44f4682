-- Streams of arrows glance once off the edges of the field and cross one another.
local arrow = bullet {
  shape = "arrow", color = "teal", size = 5.5, edge = "bounce", bounces = 1,
  steps = {
    { await = "edge" },
    -- The floor takes its arrows, so that none comes back from behind the player.
    { times = function(b) return b.y < field.bottom + 8 and 1 or 0 end, { vanish = true } },
    { color = "gold", boost = -0.9, over = 30 },
  },
}
local bolt = bullet { shape = "ring", color = "pink", radius = 5 }

return function()
  local x, y = boss():position()
  while true do
    local formation = { ring = difficulty(6, 10, 12, 14), fan = 2, spread = random(14, 30) }
    for _ = 1, 8 do
      arrow:volley(x, y, 2.5, 90, formation)
      wait(10)
    end
    wait(20)
    bolt:fan(x, y, 1.8, aim(x, y), 5, 80)
    wait(40)
  end
end
