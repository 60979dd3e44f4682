local leaf = bullet {
  values = { "weight" },
  radius = function(b) return 4 + 2 * sin(b.age * 7) end,
  accel_x = function(b) return shared.mood == "calm" and shared.wind or -shared.wind * b.weight end,
  steps = { { await = "storm" }, { x = 0, y = 0, rotate = 90, over = 20 }, { wait = 25 }, { speed = 2, turn = 0.7, life = 80 } },
}
local rod = bullet { length = 24, radius = 2, walls = "bounce", edge = "bounce", bounces = 3 }
local node = bullet { harmless = true, life = 150 }
local wire = laser { warning = 10, life = false }
local wave = laser { warning = 15, life = 70, path = function(b) return 400 * b.along, 30 * sin(500 * b.along + 3 * b.age) end }

return function()
  on_bomb(function() circle(player.x, player.y, 120):clear("power") end)
  enemy { wall = true, radius = 3, capsule = { { -70, -25 }, { 70, 25 } } }:spawn(0, -40)
  local shield = enemy { health = 40, damage_rate = 2, damage_to = boss() }:spawn(0, 40)
  shield:change({ radius = 30, bomb_rate = 0, x = 40 }, 90, "smooth")
  for round = 1, 3 do
    leaf:ring(0, 110, 1, random(0, 360), 12, round):change({ weight = 4 }, 50)
    rod:fan(0, 150, 3, 270, 7, 70):change({ length = 8, accel = 0.01 }, 60, "in")
    local nodes = node:ring(0, 0, 0, 0, 3)
    nodes:attach(boss(), 60, 0, 2)
    local corners = nodes:members()
    local side = wire:between(corners[1], corners[2])
    wire:between(corners[3], { -150, -150 }):change({ width = 14 }, 40)
    wave:fire(-100 + 50 * round, 200, 0, 270)
    for _ = 1, 40 do
      local dx, dy = corners[1]:velocity()
      player:push(dx / 3, dy / 3)
      wait()
    end
    stop_time(12)
    wave:fire(80, 200, 0, 250)
    nodes:detach()
    nodes:change { harmless = false, speed = 1.5, homing = 1 }
    side:change { life = 6 }
    shield:hurt(7)
    wait(20)
    shared.mood, shared.wind = round % 2 == 1 and "wild" or "calm", (phase.time_left or 0) / 20000
    broadcast("storm")
    player:freeze(5)
    player:scale_speed(0.5, 30)
    player:give { score = phase.health, invulnerable = 4, bombs = 1 }
    drop(player.x, player.y + 50, { score = 2 })
    wait(40)
  end
  player:teleport(-30, -180)
  phase:finish()
end
