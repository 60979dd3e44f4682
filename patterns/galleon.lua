-- A warship with two gun decks: sink a deck to silence it, and hole the hull to make it fight harder.
local hull = enemy {
  color = "violet", health = 360, score = 20000, drops = { power = 16, bomb = 1, life = 1 },
  polygon = { { -26, 20 }, { 26, 20 }, { 20, -12 }, { 0, -32 }, { -20, -12 } },
}
local deck = enemy { color = "blue", health = 70, radius = 9, capsule = { { 0, -9 }, { 0, 19 } }, score = 3000 }
local crest = enemy { shape = "sigil", color = "pink", size = 19, harmless = true }
local shot = bullet { shape = "ball", color = "blue", radius = 3.5, sound = "shot" }
local wake = bullet { shape = "rice", color = "violet", size = 5.5, turn = 0.25, life = 330 }
local wakes = { wake, wake:derive { color = "pink", turn = -0.25 } }

---@param self Enemy
local function broadside(self)
  while true do
    wait(80)
    local x, y = self:position()
    shot:volley(x, y, 1.8, aim(x, y), { line = 3, length = 22, stack = difficulty(2, 3, 4, 5), gap = 0.2 })
  end
end

---@param self Enemy
local function churn(self)
  while true do
    for _, kind in ipairs(wakes) do
      local x, y = self:position()
      kind:volley(x, y, 1.4, aim(x, y), { ring = difficulty(8, 12, 16, 20), fan = 4, spread = 9, offset = 20 })
      wait(self:health() < 180 and 26 or 36)
    end
  end
end

return function()
  local ship = hull:spawn(0, field.top + 40)
  crest:spawn(0, field.top + 40):attach(ship)
  for angle = 0, 180, 180 do
    local gun = deck:spawn(0, field.top + 40)
    gun:attach(ship, 52, angle)
    gun:task(broadside)
  end
  ship:move(0, 120, 90, "out")
  ship:task(function()
    wait(60)
    local guns = assert(ship:task(churn))
    wait(780)
    guns:cancel()
    ship:set(1.5, 90, 60)
  end)
end
