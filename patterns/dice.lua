-- Cubes with lasers for edges tumble across the field, thrown from a great one that turns round the boss.

-- The three bits of a corner's index say on which side of each axis it lies.
local function side(index, bit) return math.floor(index / bit) % 2 * 2 - 1 end

local corner = bullet {
  shape = "ball", color = "white", radius = 2, size = 3, edge = "keep", immune = true, values = { "half", "pace", "rate" },
  place = function(b)
    local x, y, z = side(b.index, 1), side(b.index, 2), side(b.index, 4)
    local yaw, pitch = b.start_angle + b.age * b.rate, 25 + b.age * b.rate * 0.6
    x, z = x * cos(yaw) - z * sin(yaw), x * sin(yaw) + z * cos(yaw)
    y, z = y * cos(pitch) - z * sin(pitch), y * sin(pitch) + z * cos(pitch)
    local scale, way = b.half * math.min(b.age / 50, 1) * 6 / (6 + z), b.pace * b.age
    return x * scale + way * cos(b.start_angle), y * scale + way * sin(b.start_angle)
  end,
}
local rod = laser { width = 3, warning = 30, life = false }
local pip = bullet { shape = "pellet", color = "pink", size = 4, sound = "pop" }

local function cube(color, life, angle, half, pace, rate)
  local x, y = boss():position()
  local corners = corner:derive { life = life }:fan(x, y, 0, angle, 8, 0, half, pace, rate):members()
  local edge = rod:derive { color = color }
  for i = 0, 7 do
    for _, bit in ipairs { 1, 2, 4 } do
      if side(i, bit) < 0 then edge:between(corners[i + 1], corners[i + bit + 1]) end
    end
  end
  return corners
end

return function()
  local x, y = boss():position()
  while true do
    local corners = cube("magenta", 900, 30, 52, 0, 0.6)
    for throw = 1, 9 do
      wait(20)
      for lane = -1, 1 do
        cube(lane == 0 and "gold" or "cyan", 330, aim(x, y) + lane * (32 + throw % 2 * 14), difficulty(14, 18, 21, 23), 1.5, 1.6)
      end
      for _, source in ipairs(corners) do
        local at_x, at_y = source:position()
        pip:fan(at_x, at_y, 1.3, atan2(at_y - y, at_x - x), difficulty(2, 4, 6, 9), 70)
        wait(10)
      end
    end
  end
end
