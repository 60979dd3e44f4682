-- Rings of planets wheel round the boss, shedding stardust, while its rays turn slowly over the field.
local center = 70
local planet = bullet { shape = "ball", radius = 7, size = 9, delay = 50, immune = true }
local track = bullet { shape = "ball", size = 1.1, harmless = true, immune = true }
local dust = bullet { shape = "star", size = 5, accel = 0.02, max_speed = 1.4 }
local sunbeam = laser { color = "gold", width = 7, warning = 60, life = 110, turn = 0.12 }
local flare = bullet { shape = "flame", color = "orange", radius = 4, size = 7, sound = "shot" }
local orbits = {
  { radius = 56, count = 5, turn = 1.2, color = "pink" },
  { radius = 92, count = 5, turn = -0.8, color = "violet" },
  { radius = 128, count = 10, turn = 0.5, color = "cyan" },
}

---@param body Bullet
---@param kind Kind
local function shed(body, kind)
  while true do
    wait(50)
    for _ = 1, difficulty(3, 5, 7, 9) do
      local x, y = body:position()
      kind:fire(x, y, 0.4, atan2(y - center, x))
      wait(5)
    end
  end
end

return function()
  local sun = boss()
  sun:move(0, center, 50)
  for _, orbit in ipairs(orbits) do
    local look = { color = orbit.color }
    track:derive(look):ring(0, center, 0, 0, orbit.radius):attach(sun, orbit.radius, 0, orbit.turn)
    local planets = planet:derive(look):ring(0, center, 0, 0, orbit.count)
    planets:attach(sun, orbit.radius, 0, orbit.turn)
    planets:task(shed, dust:derive(look))
  end
  wait(60)
  while true do
    sunbeam:ring(0, center, 0, aim(0, center) + 8, difficulty(5, 10, 10, 15)):attach(sun)
    wait(170)
    flare:fan(0, center, 2, aim(0, center), 5, 70)
    wait(50)
  end
end
