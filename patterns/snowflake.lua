-- Six shoots branch and branch again into a crystal of ice, which then shatters.
local ice = bullet {
  shape = "crystal", color = "cyan", size = 5,
  steps = {
    { await = "shatter" },
    { color = "blue", speed = function(b) return 0.9 + (b.start_x ^ 2 + (b.start_y - 70) ^ 2) ^ 0.5 / 200 end, over = 70 },
  },
}
local shoot
shoot = bullet {
  shape = "star", color = "white", size = 6, glow = true, values = { "joints" },
  steps = {
    { times = function(b) return b.joints end,
      { times = 2, { wait = 5 }, { fire = ice, speed = 0 } },
      { times = function(b) return b.joints > 1 and b.age > 25 and 1 or 0 end,
        { fire = function() return shoot end, fan = 2, spread = 120,
          with = { joints = function(b) return math.min(b.age / 15, b.joints - b.age / 10 + 1) end } },
      },
    },
    { vanish = true },
  },
}
local chill = bullet { shape = "ball", color = "violet", radius = 4 }

return function()
  local self = boss()
  self:move(0, 70, 30)
  wait(30)
  while true do
    await(shoot:ring(0, 70, 2, random(0, 60), 6, difficulty(5, 7, 8, 9)))
    chill:ring(0, 70, 1.8, aim(0, 70), difficulty(12, 24, 30, 36))
    wait(50)
    signal("shatter")
    wait(70)
  end
end
