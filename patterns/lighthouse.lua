-- A harmless beam sweeps a sea of sleeping bullets, and those that it lights wake and fly outward.
local beam = laser { color = "yellow", harmless = true, life = false, turn = -1.5 }
local sleeper = bullet {
  shape = "ring", color = "blue", size = 5, life = 900,
  steps = { { speed = 0, over = 70, ease = "out" } },
}
local flare = bullet { shape = "rice", color = "gold", size = 5.5, accel = 0.02, max_speed = 1.8 }
local gull = bullet { shape = "arrow", color = "cyan", radius = 4 }

---@param light Bullet
local function search(light)
  local x, y = light:position()
  while true do
    local _, angle = light:motion()
    for _, found in ipairs(ray(x, y, angle, 400, 12):bullets()) do
      local at_x, at_y = found:position()
      if at_x ~= x and found:motion() == 0 then
        flare:fan(at_x, at_y, 0.2, angle, 2, 36)
        found:kill()
      end
    end
    wait(2)
  end
end

return function()
  local x, y = boss():position()
  local beams = beam:fan(x, y, 0, 90, 7, 5)
  beams:attach(boss())
  beams:members()[1]:task(search)
  local tilt = 0
  while true do
    for shell = 1, 5 do
      sleeper:ring(x, y, 1.1 + shell * 1.1, tilt + shell * 4, difficulty(10, 16, 22, 28))
    end
    wait(60)
    gull:fan(x, y, 2.2, aim(x, y), 3, 14)
    wait(60)
    tilt = tilt + 9
  end
end
