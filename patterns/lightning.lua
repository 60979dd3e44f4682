-- Forked lightning feels its way down to the player and strikes; the forks die first, and sparks leap from their tips.
local arc = laser { color = "#7878ff", warning = 55, grow = 5, life = 45 }
local spark = bullet { shape = "star", color = "yellow", size = 5, spin = 8, accel = 0.01, max_speed = 1.5, sound = "chime" }
local rain = bullet { shape = "needle", color = "blue", radius = 2, size = 6 }

-- Lays a jagged line of strokes toward a point, with thinner forks on the way.
local function bolt(x, y, to_x, to_y, width, strokes)
  local laid = {}
  for left = strokes, 1, -1 do
    local share, stray = random(0.6, 1.4) / left, left % 2 * 2 - 1
    local next_x, next_y = x + (to_x - x) * share + stray * random(4, 20), y + (to_y - y) * share
    if left == 1 then next_x, next_y = to_x, to_y end
    laid[#laid + 1] = arc:between({ x, y }, { next_x, next_y })
    laid[#laid]:change { width = width }
    x, y = next_x, next_y
    if width > 3 and left > 2 and left % 3 ~= 1 then
      task(bolt, x, y, x + stray * random(50, 120), y - random(40, 100), 2.5, 4)
    end
  end
  wait(70)
  if width < 3 then
    for _, stroke in ipairs(laid) do stroke:change { life = 5 } end
    if y > -60 then spark:ring(x, y, 0.4, random(0, 360), difficulty(3, 5, 8, 11)) end
  end
end

local function pour()
  while true do
    rain:fire(random(field.left, field.right + 80), field.top + 10, random(2, 2.6), 260)
    wait(difficulty(12, 8, 6, 4))
  end
end

return function()
  task(pour)
  while true do
    task(bolt, random(-120, 120), field.top, player.x, player.y, 6, 10)
    wait(difficulty(90, 70, 58, 48))
  end
end
