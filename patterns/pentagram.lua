-- Five stars are drawn in the air, stroke by stroke, and then each turns inside out.
local star = bullet {
  shape = "star", size = 5.5, delay = 12, life = 900,
  steps = { { await = "release" }, { speed = 1.5, over = 100, ease = "smooth" } },
}
local inks = {}
for i, color in ipairs { "gold", "orange", "pink", "violet", "cyan" } do
  inks[i] = star:derive { color = color }
end
local seal = bullet { shape = "ring", color = "teal", radius = 4 }

---@param ink Kind
---@param x number
---@param y number
---@param tilt number The angle of its first point.
local function draw(ink, x, y, tilt)
  local dots, reach = difficulty(6, 12, 18, 24), 54
  for stroke = 0, 4 do
    local from, to = tilt + stroke * 144, tilt + stroke * 144 + 144
    for dot = 0, dots - 1 do
      local share = dot / dots
      local dx = reach * (cos(from) + (cos(to) - cos(from)) * share)
      local dy = reach * (sin(from) + (sin(to) - sin(from)) * share)
      ink:fire(x + dx, y + dy, 0, from + 100 + share * 144)
      if dot % (dots / 6) == 0 then wait(2) end
    end
  end
end

return function()
  local x, y = boss():position()
  local tilt = 90
  while true do
    local pen
    for i, ink in ipairs(inks) do
      local angle = tilt + i * 72
      pen = task(draw, ink, x + 84 * cos(angle), y - 20 + 84 * sin(angle), angle)
    end
    await(pen)
    wait(40)
    signal("release")
    wait(50)
    seal:volley(x, y, 1.9, aim(x, y), { fan = 3, spread = 50, stack = 4, gap = 0.3 })
    wait(60)
    tilt = tilt + random(24, 48)
  end
end
