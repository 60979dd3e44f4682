-- Shuttles cross the top of the field and weave a falling net.
local shift = 1080
local thread = bullet { shape = "crystal", size = 5 }
local knot = bullet { shape = "ring", color = "gold", radius = 4 }

---@param color Color
---@return Kind
local function shuttle(color)
  local seam = {
    { times = function(b) return b.stitches end,
      { fire = thread:derive { color = color }, speed = 1.4, angle = 270 },
      { wait = 4 },
    },
    { wait = 22 },
  }
  return bullet {
    shape = "sigil", color = color, size = 12, harmless = true, immune = true,
    edge = "wrap", life = shift, values = { "stitches" },
    steps = { forever = true, { seam, with = { stitches = 5 } }, { seam, with = { stitches = 2 } } },
  }
end

local needle = emitter {
  steps = { forever = true,
    { wait = 110 },
    { fire = knot, speed = 1.6, aim = 0, fan = 3, spread = 50 },
    { times = difficulty(1, 3, 5, 7), { wait = 4 }, { fire = knot, climb = 0.2, sweep = 0, fan = 3, spread = 50 } },
  },
}

return function()
  local warp, weft, top = shuttle("magenta"), shuttle("cyan"), field.top - 14
  local count = difficulty(2, 3, 4, 5)
  needle:fire(0, top, 0, 270)
  while true do
    for i = 1, count do
      local x = field.left + (field.right - field.left) * (i - 0.5) / count
      warp:fire(x, top, 2.1, 0)
      weft:fire(x, top, 2.1, 180)
    end
    wait(shift)
  end
end
