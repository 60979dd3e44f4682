-- Loads that stress one path each. size is about how many things are alive.
---@type table<string, fun(size: integer)>
local works = {}

---@param size integer
---@param life integer
---@param fire fun(count: integer)
local function sustain(size, life, fire)
  local owed = 0
  while true do
    owed = owed + size / life
    fire(math.floor(owed))
    owed = owed % 1
    wait()
  end
end

-- A kind for every hundred bullets, with every sort of motion.
function works.kinds(size)
  local sorts = {
    {}, { turn = 0.5 }, { accel_y = -0.01 }, { drag = 0.01 }, { edge = "bounce" }, { homing = 0.3 }, { delay = 10 },
    { steps = { { wait = 20 }, { rotate = 60, over = 30 } } },
    { steer = function(b) return b.speed, b.angle + sin(b.age * 5) end },
  }
  local kinds = {}
  for i = 1, size / 100 do kinds[i] = bullet(sorts[i % #sorts + 1]):derive { radius = 2 + i / size, life = 100 } end
  sustain(size, 100, function(count)
    for i = 1, count / 10 do kinds[(now() * 7 + i) % #kinds + 1]:ring(0, 64, 1.5, random(0, 360), 10) end
  end)
end

function works.lasers(size)
  local forms = { laser { turn = 0.3, life = 55 }, laser { form = "loose", life = 100 }, laser { form = "curvy", turn = 1, life = 100 } }
  sustain(size, 100, function(count) forms[now() % 3 + 1]:ring(0, 64, 2, random(0, 360), count) end)
end

-- Enemies under twice their number of shots.
function works.enemies(size)
  local drone, shot = enemy { health = 30, radius = 100 / size ^ 0.5, harmless = true, life = 200 }, bullet { damage = 1, radius = 1 }
  task(sustain, size, 200, function(count)
    for _ = 1, count do drone:spawn(random(-180, 180), random(0, 200), 0.2, random(0, 360)) end
  end)
  sustain(2 * size, 30, function(count) shot:volley(0, -200, 10, 90, { spray = count, scatter = 70 }) end)
end

-- The inputs bomb every two seconds.
function works.bombs(size)
  local dot = bullet {}
  while true do
    dot:volley(0, 64, 1, 0, { spray = size, scatter = 360, speed_scatter = 2 })
    wait(120)
  end
end

function works.sleepers(size)
  for i = 1, size do
    task(function() wait(1e6) end)
    if i % 100 == 0 then wait() end
  end
  wait(1e6)
end

-- A hundred small area queries a tick.
function works.queries(size)
  local dot = bullet { life = 100 }
  sustain(size, 100, function(count)
    dot:volley(0, 0, 1.2, 0, { spray = count, scatter = 360, speed_scatter = 2 })
    for _ = 1, 100 do circle(random(-190, 190), random(-220, 220), 1):bullets() end
  end)
end

---@param args { work: string, size: integer }
return function(args) works[args.work](args.size) end
