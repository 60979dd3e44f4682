local Vector = {}
Vector.__index = Vector
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector:dot(other) return self.x * other.x + self.y * other.y end
local Mover = setmetatable({}, Vector)
Mover.__index = Mover
function Mover:move(by) self.x, self.y = self.x + by.x, self.y + by.y end

local at, step, mover, sum = vector(0, 0), vector(1, 0.5), setmetatable({ x = 0, y = 0 }, Mover), 0
for _ = 1, 60000 do
  at = at + step
  mover:move(step)
  sum = sum + at:dot(step) - mover:dot(at) / 1000
end
return sum
