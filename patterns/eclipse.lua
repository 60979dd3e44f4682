-- As the boss weakens its rays grow longer, and then its pale, harmless corona catches fire.
local ray = laser { color = "gold", length = 50, width = 3, turn = 0.14, life = false }
local mote = bullet {
  shape = "flame", color = "violet", radius = 2.5, size = 5.5, harmless = true, turn = -0.12,
  steps = { { await = "totality" }, { color = "#ff5a28", over = 70 }, { wait = 70 }, { harmless = false } },
}
local flame = mote:derive { color = "#ff5a28", harmless = false, steps = false }
local spot = bullet { shape = "bubble", color = "gold", radius = 6, sound = "boom" }

local function corona(x, y, sky)
  for tilt = 0, math.huge, 19 do
    for step = 0, 4 do
      sky.kind:volley(x, y, 1.25, tilt, { ring = difficulty(6, 8, 10, 11), fan = 2, spread = 3 * step, offset = 40 })
      wait(5)
    end
    wait(8)
  end
end

return function()
  local sun, sky = boss(), { kind = mote }
  local x, y = sun:position()
  local rays = ray:ring(x, y, 0, 0, 12)
  rays:attach(sun, 28, 0, 0.14)
  task(corona, x, y, sky)
  while true do
    -- The eclipse comes on by itself too, so holding fire does not put it off.
    local dark = math.min(math.max(1 - sun:health() / phase.health, elapsed() / 1500), 1)
    rays:change({ length = 50 + 150 * dark, width = 3 + 9 * dark }, 50)
    if dark > 0.35 and sky.kind == mote then
      sky.kind = flame
      signal("totality")
    end
    spot:fan(x, y, 2, aim(x, y), sky.kind == mote and difficulty(5, 7, 9, 11) or 1, 110)
    wait(50)
  end
end
