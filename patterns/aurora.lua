-- Curtains of light show as thin lines, flare along their whole length, and ripple while snow falls between them.
local curtain = laser {
  width = 9, warning = 70, grow = 20, life = 130, segments = 48, values = { "sway", "shift" },
  path = function(b)
    local ripple = sin(b.shift + 420 * b.along - 0.7 * b.age) + 0.3 * sin(900 * b.along + 0.5 * b.age)
    return 490 * b.along, b.sway * ripple
  end,
}
local snow = bullet { shape = "star", color = "#b0d8ff", radius = 2.5, size = 5, spin = 2 }

local function snowfall()
  while true do
    local x, y = boss():position()
    snow:ring(x, y, 1.1, aim(x, y), difficulty(10, 16, 22, 28))
    wait(55)
  end
end

return function()
  task(snowfall)
  local sway, spacing = 28, difficulty(96, 76, 64, 56)
  while true do
    local shift = random(0, 360)
    for x = field.left - random(0, spacing), field.right + 30, spacing do
      curtain:derive { color = 200 + x * sway / 60 }:fire(x, field.top + 20, 0, 270, sway, shift + x / 3)
      wait(4)
    end
    wait(170)
    sway = -sway
  end
end
