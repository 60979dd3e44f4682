-- Lances of light fly to the edges of the field and burst there into rings of foam.
local foam = bullet { shape = "pellet", color = "cyan", drag = 0.02, min_speed = 1.1 }
local spume = foam:derive { shape = "rice", color = "blue", size = 5, min_speed = 0.9 }
local lance = laser {
  form = "loose", color = "teal", width = 8, length = 90,
  steps = {
    { await = "edge" },
    -- Nothing bursts from the floor, where the player would have no time to see it.
    { times = function(b) return b.y > -110 and 1 or 0 end,
      { fire = foam, speed = 2.4, ring = difficulty(16, 26, 32, 38) },
      { fire = spume, speed = 1.8, rotate = 180, fan = difficulty(5, 9, 11, 13), spread = 110 },
    },
  },
}
local harpoon = lance:derive { color = "gold", steps = false }

return function()
  local x, y = boss():position()
  while true do
    local opening = random(50, 80)
    for i = 0, 3 do
      lance:fan(x, y, 4, 90, 2, opening + i * 55)
      wait(16)
    end
    wait(20)
    harpoon:fan(x, y, 3.2, aim(x, y), 3, 60)
    wait(90)
  end
end
