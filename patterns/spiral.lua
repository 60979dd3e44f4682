-- Arms of petals whose rate of turn follows a sine, so the spiral winds, slackens and unwinds.
local petal = bullet { shape = "petal", color = "pink", size = 5.5, accel = 0.008, max_speed = 2.2 }
local petals = { petal, petal:derive { color = "magenta" }, petal:derive { color = "violet" } }
local pearl = bullet { shape = "ball", color = "gold", radius = 5, sound = "chime" }

---@param args { arms?: integer }
return function(args)
  local arms = args.arms or difficulty(4, 6, 8, 10)
  local x, y = boss():position()
  task(function()
    while true do
      wait(difficulty(150, 110, 80, 60))
      pearl:fan(x, y, 2, aim(x, y), 3, 50)
    end
  end)

  local angle, beat = 0, 0
  while true do
    petals[math.floor(beat / 12) % #petals + 1]:ring(x, y, 1.1, angle, arms)
    angle = angle + 13 * sin(beat * 2.3)
    beat = beat + 1
    wait(3)
  end
end
