-- The "mixed" work of stages/baseline.lua, tuned by hand for LuaJIT: FFI columns, a pool and a loop
-- for each sort of motion, and no sin, cos or atan2 where a rotation by a known angle will do.
--
--   luajit mixed.lua mixed RATE TICKS WARMUP

local ffi = require("ffi")

local rate, ticks, warmup = tonumber(arg[2] or ""), tonumber(arg[3] or ""), tonumber(arg[4] or "")
if not (arg[1] == "mixed" and rate and ticks and warmup) then
  io.stderr:write("usage: mixed.lua mixed RATE TICKS WARMUP\n")
  os.exit(2)
end

local RING, LIFE, GOLDEN_ANGLE = 10, 100, 137.50776405

---@param degrees string An expression, which is worked out once.
---@param sign? string
local function rotate(degrees, sign)
  local radians = math.rad(tonumber(degrees) or 0)
  return ("local c, s = %.17g, %s%.17g; dx, dy = dx * c - dy * s, dx * s + dy * c "):format(math.cos(radians), sign or "", math.sin(radians))
end

local KEEP_HEADING = " DX[i], DY[i] = dx, dy "

-- steer runs before a move, and may set vy, which is added to it. edge runs for a bullet beyond the limits.
---@type { steer: string?, edge: string?, limits: string?, delay: integer? }[]
local sorts = {
  {},
  { steer = rotate("0.5") .. KEEP_HEADING },
  { steer = "vy = EXTRA[i] - 0.01; EXTRA[i] = vy" },
  { steer = "speed = speed * 0.99; SPEED[i] = speed" },
  { limits = "192, 224", edge = [[
      if abs(x) > 192 then X[i], DX[i] = (x > 0 and 384 or -384) - x, -DX[i] end
      if abs(y) > 224 then Y[i], DY[i] = (y > 0 and 448 or -448) - y, -DY[i] end]] },
  { steer = [[
      local tx, ty = PLAYER_X - x, PLAYER_Y - y
      local distance = sqrt(tx * tx + ty * ty)
      if dx * tx + dy * ty > distance * ]] .. ("%.17g"):format(math.cos(math.rad(0.3))) .. [[ then
        dx, dy = tx / distance, ty / distance
      else
        local side = dx * ty - dy * tx < 0 and -1 or 1 ]] .. rotate("0.3", "side * ") .. "end" .. KEEP_HEADING },
  { delay = 10, steer = "if age <= 0 then speed = 0 end" },
  { steer = "if age > 21 and age <= 51 then " .. rotate("2") .. KEEP_HEADING .. "end" },
  { steer = [[
      local angle = ANGLE[i] + sin(age * 5 * RAD)
      ANGLE[i], dx, dy = angle, cos(angle * RAD), sin(angle * RAD)]] },
}

-- Each pool is compiled from this text, so that its traces are its own and its columns are constants in them.
local POOL = [[
local ffi, capacity, counts = ...
local sin, cos, abs, sqrt, RAD = math.sin, math.cos, math.abs, math.sqrt, math.pi / 180
local PLAYER_X, PLAYER_Y, HIT_R, GRAZE_R, LIFE, DELAY = 0, -160, 2, 16, $life, $delay
local LIMIT_X, LIMIT_Y = $limits
local function column(type) return ffi.new(type .. "[?]", capacity) end
local X, Y, DX, DY = column("double"), column("double"), column("double"), column("double")
local SPEED, ANGLE, EXTRA, R = column("double"), column("double"), column("double"), column("double")
local BORN, GRAZED, EVENTS = column("int32_t"), column("uint8_t"), column("int32_t")
local alive = 0

local function spawn(now, speed, angle, radius)
  local i = alive
  X[i], Y[i], DX[i], DY[i], SPEED[i] = 0, 64, cos(angle * RAD), sin(angle * RAD), speed
  ANGLE[i], EXTRA[i], R[i], BORN[i], GRAZED[i] = angle, 0, radius, now + DELAY - 1, 0
  alive = i + 1
end

local function remove(i)
  local j = alive - 1
  X[i], Y[i], DX[i], DY[i], SPEED[i] = X[j], Y[j], DX[j], DY[j], SPEED[j]
  ANGLE[i], EXTRA[i], R[i], BORN[i], GRAZED[i] = ANGLE[j], EXTRA[j], R[j], BORN[j], GRAZED[j]
  alive = j
end

local function move(now)
  local n = 0
  for i = 0, alive - 1 do
    local x, y, dx, dy, speed, age, vy = X[i], Y[i], DX[i], DY[i], SPEED[i], now - BORN[i], 0
    do $steer end
    x, y = x + dx * speed, y + dy * speed + vy
    X[i], Y[i] = x, y
    local px, py, reach = x - PLAYER_X, y - PLAYER_Y, R[i] + GRAZE_R
    if age >= LIFE or abs(x) > LIMIT_X or abs(y) > LIMIT_Y or px * px + py * py < reach * reach then
      EVENTS[n] = i
      n = n + 1
    end
  end
  return n
end

local function tick(now)
  for e = move(now) - 1, 0, -1 do
    local i = EVENTS[e]
    local x, y, dies = X[i], Y[i], now - BORN[i] >= LIFE
    local distance = sqrt((x - PLAYER_X) ^ 2 + (y - PLAYER_Y) ^ 2) - R[i]
    if distance < GRAZE_R then
      if GRAZED[i] == 0 then GRAZED[i], counts.grazes = 1, counts.grazes + 1 end
      if distance < HIT_R then counts.hits = counts.hits + 1 end
    elseif abs(x) > LIMIT_X or abs(y) > LIMIT_Y then
      $edge
    end
    if dies then remove(i) end
  end
  return alive
end

return spawn, tick
]]

local counts, spawners, tickers = { hits = 0, grazes = 0 }, {}, {}
for i, sort in ipairs(sorts) do
  local source = POOL:gsub("%$(%a+)", {
    life = LIFE, delay = sort.delay or 0, limits = sort.limits or "224, 256", steer = sort.steer or "", edge = sort.edge or "dies = true",
  })
  spawners[i], tickers[i] = assert(loadstring(source))(ffi, math.ceil(rate * 2 * LIFE / #sorts) + 2 * RING, counts)
end

local kinds, rings, now = #sorts * math.max(math.ceil(rate / #sorts), 2), 0, 0

-- Runs one tick and returns the number of bullets alive after it.
local function tick()
  while rings * RING < (now + 1) * rate do
    local kind = rings % kinds
    local spawn, speed, radius = spawners[kind % #sorts + 1], 1 + rings % 17 / 8, 2 + kind / kinds
    for i = 0, RING - 1 do spawn(now, speed, rings * GOLDEN_ANGLE % 360 + i * 360 / RING, radius) end
    rings = rings + 1
  end
  local alive = 0
  for i = 1, #tickers do alive = alive + tickers[i](now) end
  now = now + 1
  return alive
end

for _ = 1, warmup do tick() end
local bullet_ticks, start = 0, os.clock()
for _ = 1, ticks do bullet_ticks = bullet_ticks + tick() end
local seconds = os.clock() - start

print(string.format(
  "workload=mixed ns_per_bullet_tick=%.3f mean_alive=%.1f total_spawned=%d hits=%d grazes=%d",
  seconds * 1e9 / bullet_ticks, bullet_ticks / ticks, rings * RING, counts.hits, counts.grazes))
