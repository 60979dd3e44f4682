-- A whirlpool drags the player round and inward with its spray, then slackens and turns the other way.
local center = 60

return function()
  shared.swirl = 0
  local spray = bullet {
    shape = "rice", size = 6, edge = "keep", life = 340,
    color = function(b) return 235 - b.age / 4 end,
    steer = function(b) return 1.15 + 0.5 * math.abs(shared.swirl), atan2(center - b.y, -b.x) + 48 * shared.swirl end,
  }
  local foam = spray:derive { shape = "pellet", size = 2.5, harmless = true }
  local wreck = bullet { shape = "card", color = "orange", size = 6, spin = 5 }
  boss():move(0, center, 60)

  task(function()
    while true do
      shared.swirl = math.max(-1, math.min(1, 2 * sin(elapsed() * 0.35)))
      local inward = aim(0, center) + 180
      local pull = math.min(elapsed() / 120, 1) * difficulty(0.5, 0.7, 0.85, 1)
      player:push(pull * cos(inward + 60 * shared.swirl), pull * sin(inward + 60 * shared.swirl))
      circle(0, center, 20):clear()
      wait()
    end
  end)

  local arms = difficulty(5, 7, 9, 11)
  for beat = 0, math.huge do
    -- Each arm is broken into dashes, with foam in the gaps.
    local kind = beat % 9 < 5 and spray or foam
    kind:volley(0, center, 0, beat * 1.3, { ring = arms, offset = 350 })
    if beat % 16 == 15 then wreck:fan(0, center - 30, 1.8, aim(0, center - 30), 3, 40) end
    wait(6)
  end
end
