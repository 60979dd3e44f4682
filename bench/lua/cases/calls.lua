local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end
function clamp(x, low, high) return math.max(low, math.min(x, high)) end
local sum = fibonacci(26)
for i = 1, 150000 do sum = sum + clamp(math.floor(i / 3), 10, 1000) end
return sum
