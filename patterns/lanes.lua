-- Cards pour down the lane where the player stands and every other one, so each deal forces a step aside.
local lanes = 7
local width = (field.right - field.left) / lanes
local rail = laser { color = "gold", width = 2, length = 480, warning = 70, life = 1, harmless = true }
local card = bullet { shape = "card", color = "red", radius = 4, accel = 0.03, max_speed = 4.2 }
local suits = { card, card:derive { color = "violet" } }
local ace = card:derive { shape = "heart", color = "pink" }
local chip = bullet { shape = "ring", color = "gold", radius = 3.5 }

---@param lane integer
---@param suit Kind
local function deal(lane, suit)
  local x = field.left + (lane + 0.5) * width
  rail:volley(x, field.top, 0, 270, { line = 2, length = width })
  wait(25)
  for row, count in ipairs { 1, 2, 3, 4, 3, 2, 1, 2, 3, 4, 3, 2, 1 } do
    local kind = row % 6 == 1 and ace or suit
    kind:volley(x, field.top + 8, 2.4, 270, { line = count, length = (count - 1) * width / 4 })
    wait(4)
  end
end

return function()
  local x, y = boss():position()
  while true do
    local chosen = math.min(math.floor((player.x - field.left) / width), lanes - 1)
    for lane = chosen % 2, lanes - 1, 2 do
      task(deal, lane, suits[chosen % 2 + 1])
    end
    chip:volley(x, y, 1.2, aim(x, y), { ring = difficulty(14, 24, 32, 40), stack = 3, gap = 0.08 })
    wait(difficulty(150, 125, 110, 100))
  end
end
