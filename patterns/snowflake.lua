-- Six shoots branch into a crystal of ice, which then shatters.
local center = 70
local ice = bullet {
  shape = "crystal", color = "cyan", size = 5, life = 1200,
  steps = {
    { await = "shatter" },
    { color = "blue", over = 70, speed = function(b) return 0.9 + math.sqrt(b.x ^ 2 + (b.y - center) ^ 2) / 200 end },
  },
}
local shoot
shoot = bullet {
  shape = "star", color = "white", size = 6, glow = true, values = { "joints" },
  steps = {
    { times = function(b) return b.joints end,
      { times = 2, { wait = 5 }, { fire = ice, speed = 0 } },
      -- Only a shoot that is long enough branches, and its branches are longest at its middle.
      { times = function(b) return b.age > 25 and 1 or 0 end,
        { fire = function() return shoot end, fan = 2, spread = 120,
          with = { joints = function(b) return math.min(b.age / 15, b.joints - b.age / 10 + 1) end } },
      },
    },
    { vanish = true },
  },
}
local chill = bullet { shape = "ball", color = "violet", radius = 4, sound = "chime" }

return function()
  boss():move(0, center, 30)
  wait(30)
  while true do
    await(shoot:ring(0, center, 2, random(0, 60), 6, difficulty(5, 7, 8, 9)))
    chill:ring(0, center, 1.8, aim(0, center), difficulty(12, 24, 30, 36))
    wait(50)
    signal("shatter")
    wait(70)
  end
end
