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

---@param kind Kind
---@param size integer
---@param fired? fun(group: Group)
local function rings(kind, size, fired)
  sustain(size, 100, function(count)
    local group = kind:ring(0, -20, 2, random(0, 360), count)
    if fired then fired(group) end
  end)
end

function works.eases(size)
  rings(bullet { life = 100 }, size, function(group) group:change({ radius = 6, turn = 0.5, speed = 1, color = "blue" }, 100, "smooth") end)
end

function works.fields(size)
  rings(bullet { life = 100, radius = function(b) return 4 + sin(b.age * 6) end, turn = function(b) return b.age / 200 end }, size)
end

function works.long(size) rings(bullet { life = 100, radius = 2, length = 30 }, size) end

-- Each bullet bounces about once, inside a box.
function works.bounces(size)
  for side = 0, 270, 90 do
    local x, y = 100 * cos(side), 100 * sin(side)
    enemy { wall = true, radius = 4, capsule = { { -y, x }, { y, -x } } }:spawn(x, y - 20)
  end
  rings(bullet { life = 100, walls = "bounce" }, size)
end

function works.paths(size)
  rings(laser { warning = 10, life = 90, path = function(b) return 300 * b.along, 20 * sin(720 * b.along - 2 * b.age) end }, size)
end

function works.between(size)
  local beam, center = laser { warning = 10, life = false }, { 0, 100 }
  rings(bullet { life = 100, turn = 1 }, size, function(group)
    for _, node in ipairs(group:members()) do beam:between(node, center) end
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
