-- Two fans of lasers close on the player like jaws, and aimed rings come down the gap.
local blade = laser { color = "red", width = 9, warning = 50, grow = 16, life = 190 }
local ember = bullet { shape = "rice", color = "orange", size = 5.5 }
local coal = bullet { shape = "ball", color = "gold", radius = 4, sound = "shot" }

---@param x number
---@param y number
local function close(x, y)
  local target, gap = aim(x, y), difficulty(20, 16, 13, 10)
  for side = -1, 1, 2 do
    local jaw = blade:fan(x, y, 0, target + side * 118, 5, side * 96)
    for i, beam in ipairs(jaw:members()) do
      local rib = i - 1
      beam:look { color = -rib * 14 }
      beam:task(function()
        wait(50)
        beam:rotate(-side * (70 - gap + rib * 8), 100, "smooth")
      end)
    end
  end
end

return function()
  local self = boss()
  while true do
    local x, y = self:position()
    close(x, y)
    for _ = 1, difficulty(3, 5, 6, 7) do
      ember:volley(x, y, 1.5, aim(x, y), { ring = difficulty(24, 36, 44, 52), stack = 3, gap = 0.14 })
      wait(difficulty(35, 21, 17, 15))
      coal:ring(x, y, 1.7, aim(x, y) + 10, 18)
      wait(difficulty(35, 21, 17, 15))
    end
    wait(30)
    self:move(math.max(-70, math.min(70, player.x)), random(90, 130), 50)
    wait(60)
  end
end
