-- BulletML drops the fraction of a wait.
---@param n number
local function ticks(n) return math.max(0, math.floor(n)) end

-- BulletML drops the fraction of a count, and counts at least one.
---@param n number
local function count(n) return math.max(1, math.floor(n)) end

-- A number without its fraction.
---@param n number
local function whole(n) return n < 0 and math.ceil(n) or math.floor(n) end

-- The same direction from 90 to 450, the one circle in which BulletML keeps a heading. It stops at the nearer end.
---@param angle number
local function heading(angle)
  local low, high = 90 - 1e-9, 450 + 1e-9
  if angle < low then return angle - 360 * math.floor((angle - low) / 360) end
  if angle > high then return angle + 360 * math.floor((high - angle) / 360) end
  return angle
end

-- A bullet's angle as BulletML has it: the heading that it was fired with, and every turn since.
---@param b BulletState
local function course(b) return heading(b.start_angle) + (b.angle - b.start_angle) end

-- The turn to an angle. BulletML takes the short way, but the long way once a bullet has circled far enough.
---@param b BulletState
---@param angle number
local function toward(b, angle)
  local turn = heading(angle) - course(b)
  if math.abs(turn) < 180 - 1e-9 then return turn end
  return turn > 0 and turn - 360 or turn + 360
end

-- A turn by some degrees. Two quick tests find most of those that are too small, and too early, to go the long way.
---@param b BulletState
---@param degrees number
local function veer(b, degrees)
  if math.abs(b.angle - b.start_angle) < 359 - 2 * math.abs(degrees) then return degrees end
  if math.abs(course(b) - 270) < 539 - 3 * math.abs(degrees) then return degrees end
  return toward(b, course(b) + degrees)
end
