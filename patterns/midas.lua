-- A lattice of gems tightens as time runs out, and now and then a wave of gold turns it all to treasure.
local gem = bullet { shape = "crystal", color = "teal", size = 6, turn = 0.22, life = 420 }
local gems = { gem, gem:derive { color = "blue", turn = -0.22 } }
local coin = bullet { shape = "ring", color = "gold", radius = 4, size = 7, sound = "chime" }
local glitter = bullet { shape = "star", color = "yellow", size = 6, glow = true, spin = 9, harmless = true, immune = true }

local function gild(x, y)
  while true do
    wait(460)
    glitter:ring(x, y, 6, 0, 150)
    for radius = 6, 390, 6 do
      wait()
      circle(x, y, radius):clear("score")
    end
  end
end

return function()
  local x, y = boss():position()
  task(gild, x, y)
  local tilt, count = 0, difficulty(12, 17, 22, 27)
  while true do
    for _ = 1, 4 do
      for _, kind in ipairs(gems) do
        kind:volley(x, y, 1.7, 270 + tilt, { ring = count, offset = 28 })
        tilt = -tilt
      end
      tilt = tilt + 100 / count
      -- Alone, the pattern has no timer.
      wait(12 + math.min(phase.time_left or 600, 1200) / 150)
    end
    coin:fan(x, y, 2.2, aim(x, y), 3, 50)
  end
end
