-- Flames stalk the player, who gets a new weapon: seekers, or when focused a piercing lance that grazing charges.
local seeker = bullet { shape = "arrow", color = "cyan", size = 4, glow = true, damage = 1.5, homing = 3.5, life = 80 }
local lance = bullet { shape = "needle", color = "cyan", radius = 6, glow = true, damage = 1, pierce = true }
local ash = bullet { shape = "flame", color = "orange", size = 5, accel = 0.012, max_speed = 1.6, delay = 20 }
local fox = bullet {
  shape = "flame", color = "gold", radius = 6, size = 11, glow = true, homing = 0.9, life = 175,
  steps = { { wait = 24 }, { times = 16, { fire = ash, speed = 0, fan = 2, spread = 180 }, { wait = 7 } } },
}
local tail = bullet { shape = "petal", color = "magenta", size = 5.5 }

return function()
  local charge = 0
  on_graze(function() charge = math.min(charge + 1, 20) end)
  on_hit(function()
    charge = 0
    circle(player.x, player.y, 90):clear()
  end)
  on_shoot(function()
    if player.focus then
      lance:volley(player.x, player.y, 14, 90, { line = 1 + charge / 10, length = 12 })
    else
      seeker:fan(player.x, player.y, 8, 90, 2 + player.power / 50, 70)
    end
  end)

  local x, y = boss():position()
  while true do
    local pack = fox:fan(x, y, 2, aim(x, y), difficulty(3, 5, 7, 9), 220)
    while pack:alive() do
      tail:ring(x, y, 1.6, aim(x, y), difficulty(16, 30, 40, 50))
      wait(60)
    end
  end
end
