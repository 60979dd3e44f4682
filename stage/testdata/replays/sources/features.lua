-- Uses what the bundled patterns do not.
local dot = bullet { life = 200 }
local reader = bullet {
  life = 150, values = { "a", "b" }, accel_x = 0.01, drag = 0.005,
  steer = function(b) return b.speed, b.angle + (b.aim > 270 and b.a or -b.b) + (b.start_x - b.drift_x + player.y + now()) / 1000 end,
  steps = {
    { wait = 20 }, { aim = 10, boost = 0.5, over = 20, ease = "in" }, { wait = 25 }, { angle = 200, drift_y = -1, over = 9 },
    { set = { a = function(b) return math.sqrt(b.index) + math.random() end } },
    { fire = false, angle = 30, speed = 1 }, { times = 2, { fire = dot, sweep = 20, climb = 0.3 } },
  },
}
local moon = enemy { health = 5, capsule = { { -9, 0 }, { 9, 0 } }, radius = 4, drops = { power = 1, score = 2, bomb = 1, life = 1 } }
local wall = enemy { wall = true, life = 300, polygon = { { -40, 0 }, { 40, 0 }, { 0, 20 } } }

return function(args)
  for key in pairs(args) do dot:fire(#key, 0, 1, 90) end
  on_hit(function(by) task(function() dot:fire(player.hits, player.lives, 1, by:alive() and 0 or 90) end) end)
  on_graze(function() dot:fire(player.grazes % 100, player.bombs, 1, player.score) end)
  wall:spawn(30, -140, 0.2, 180)
  local hub = enemy { health = 40 }:spawn(0, 60)
  for i = 1, 3 do moon:spawn(0, 0):attach(hub, 40, i * 120, 2) end
  laser { life = 200, turn = 1 }:fire(0, 0, 0, 200):attach(hub)
  local ticker = task(function()
    while true do
      reader:volley(0, 100, 2, aim(0, 100), { ring = args.count, line = 2, length = 20, spray = 2, scatter = 9, speed_scatter = 1 }, 0.5, 1)
      bullet { edge = "wrap", life = 300, delay = 5 }:fire(0, 0, 3, random(0, 360)):set(2, 270, 30, "smooth")
      wait(40)
    end
  end)
  await(dot:ring(0, 0, 2, 0, 4))
  if ticker:alive() then rect(-50, -50, 50, 50):clear() end
  hub:set(1, 0, 30)
  wait(1000)
end
