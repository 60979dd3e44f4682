-- The work of the LuaJIT baselines: the same speeds, turns and scripts, fired as one ring a tick.
local plain = bullet { radius = 4 }

local curved = {}
for i = 0, 7 do curved[i] = plain:derive { turn = (i - 3.5) * 0.2, accel = 0.01 } end

local reaiming = plain:derive {
  values = { "spread" },
  steps = { times = 3, { wait = 30 }, { aim = function(b) return b.spread end, boost = 0.25 } },
}

local wobbling = plain:derive { steer = function(b) return b.speed, b.angle + 2 * cos(b.age * 6) end }

---@param b Bullet
---@param spread number
local function reaim(b, spread)
  for _ = 1, 3 do
    wait(30)
    b:set(b:motion() + 0.25, aim(b:position()) + spread)
  end
end

local sorts = {
  {}, { turn = 0.5 }, { accel_y = -0.01 }, { drag = 0.01 }, { edge = "bounce" }, { homing = 0.3 }, { delay = 10 },
  { steps = { { wait = 20 }, { rotate = 60, over = 30 } } },
  { steer = function(b) return b.speed, b.angle + sin(b.age * 5) end },
}
local kinds, rings = {}, 0

-- Rings of ten with every sort of motion, in a kind for about every hundred bullets, and at least 18.
---@param tick integer
---@param rate integer
local function mixed(tick, _, _, rate)
  if tick == 0 then
    local count = #sorts * math.max(math.ceil(rate / #sorts), 2)
    for i = 0, count - 1 do kinds[i + 1] = bullet(sorts[i % #sorts + 1]):derive { radius = 2 + i / count, life = 100 } end
  end
  while rings * 10 < (tick + 1) * rate do
    kinds[rings % #kinds + 1]:ring(0, 64, 1 + rings % 17 / 8, rings * 137.50776405 % 360, 10)
    rings = rings + 1
  end
end

---@param b Bullet
local function wobble(b)
  local t = 0
  while true do
    t = t + 1
    local speed, angle = b:motion()
    b:set(speed, angle + 2 * cos(t * 6))
    wait()
  end
end

---@param b Bullet
local function wobble_in_closure(b)
  local t = 0
  b:task(function()
    while true do
      t = t + 1
      local speed, angle = b:motion()
      b:set(speed, angle + 2 * cos(t * 6))
      wait()
    end
  end)
end

---@type table<string, fun(tick: integer, speed: number, angle: number, rate: integer)>
local works = {
  straight = function(_, speed, angle, rate) plain:ring(0, 64, speed, angle, rate) end,
  curved = function(tick, speed, angle, rate) curved[tick % 8]:ring(0, 64, speed - 0.5, angle, rate) end,
  mixed = mixed,
  steps = function(tick, speed, angle, rate) reaiming:ring(0, 64, speed, angle, rate, (tick % 13 - 6) * 10) end,
  tasks = function(tick, speed, angle, rate) plain:ring(0, 64, speed, angle, rate):task(reaim, (tick % 13 - 6) * 10) end,
  each_tick = function(_, speed, angle, rate) plain:ring(0, 64, speed, angle, rate):task(wobble) end,
  closures = function(_, speed, angle, rate)
    for _, b in ipairs(plain:ring(0, 64, speed, angle, rate):members()) do wobble_in_closure(b) end
  end,
  formula = function(_, speed, angle, rate) wobbling:ring(0, 64, speed, angle, rate) end,
}

---@param args { work: string, rate: integer }
return function(args)
  local work, rate = works[args.work], args.rate
  for tick = 0, 1e9 do
    work(tick, 1 + tick % 17 / 8, tick * 137.50776405, rate)
    wait()
  end
end
