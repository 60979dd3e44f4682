-- Makes one call of the API many times. The benchmark takes off the time of the call named "none".
local dot, brief, drone = bullet { edge = "keep" }, bullet { life = 1 }, enemy { life = 1, harmless = true }
local b, e, group = dot:fire(0, 100, 0, 0), enemy { health = 1 }:spawn(0, 100), dot:ring(0, 100, 0, 0, 10)
local beam = laser { warning = 0, life = 1 }
local formation, look, region = { ring = 2, stack = 5, gap = 1 }, { color = "blue" }, circle(0, 100, 5)
local function nothing() end

---@type table<string, fun()>
local calls = {
  none = nothing,
  fire = function() brief:fire(0, 0, 1, 30) end,
  ring = function() brief:ring(0, 0, 1, 30, 10) end,
  fan = function() brief:fan(0, 0, 1, 30, 10, 60) end,
  volley = function() brief:volley(0, 0, 1, 30, formation) end,
  laser = function() beam:fire(0, 0, 0, 90) end,
  bullet = function() bullet { radius = 2, turn = 1 } end,
  derive = function() dot:derive(look) end,
  spawn = function() drone:spawn(0, 50) end,
  alive = function() b:alive() end,
  position = function() b:position() end,
  motion = function() b:motion() end,
  set = function() b:set(0, 30) end,
  rotate = function() b:rotate(1, 10) end,
  teleport = function() b:teleport(0, 100) end,
  look = function() b:look(look) end,
  attach = function() b:attach(e) end,
  kill = function() dot:fire(0, 0, 1, 30):kill() end,
  members = function() group:members() end,
  move = function() e:move(0, 100, 10) end,
  health = function() e:health() end,
  boss = function() boss() end,
  task = function() task(nothing) end,
  cancel = function() task(nothing):cancel() end,
  await = function() await(task(nothing)) end,
  signal = function() signal("go") end,
  wait = function() wait(0) end,
  on_hit = function() on_hit(nothing) end,
  circle = function() circle(0, 0, 5) end,
  bullets = function() region:bullets() end,
  clear = function() circle(0, -100, 5):clear() end,
  aim = function() aim(3, 4) end,
  sin = function() sin(33) end,
  atan2 = function() atan2(3, 4) end,
  random = function() random(0, 1) end,
  difficulty = function() difficulty(1, 2, 3, 4) end,
  now = function() now() end,
  player = function() return player.x end,
}

---@param args { call: string?, count: integer? }
return function(args)
  if not args.call then
    for name in pairs(calls) do print(name) end
    return
  end
  local call = calls[args.call]
  while true do
    for _ = 1, args.count do call() end
    wait()
  end
end
