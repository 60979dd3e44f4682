-- Formulas that draw after an `if`, where each way through makes a draw of its own, and ones with many ways through.
local amplitude = 0
local function jitter(x)
  if x > 0 then x = x * 0.5 end
  return x + random(-1, 1)
end
local drawing = bullet {
  steer = function(b)
    local speed, turn = b.speed, 0
    if b.age > 10 then speed = 1.5 end
    if b.x < 0 then turn = random(0, 2) elseif b.y < 0 and b.index > 2 then turn = -1 end
    local fast = b.age > 30
    if fast then turn = turn + math.random() end
    return speed + random(-0.1, 0.1), b.angle + jitter(turn)
  end,
}
local long = bullet {
  steer = function(b)
    local turn, side = 0, 1
    if b.x < 0 then side = -1 end
    if b.age > 5 then turn = turn + b.index end
    if b.age > 10 then turn = turn * 0.5 end
    if b.age > 15 then turn = turn + 0.25 end
    if b.age > 20 then turn = turn - b.speed end
    if b.age > 25 then turn = turn / 3 end
    return b.speed, b.angle + turn * side
  end,
}
local zero = bullet {
  steer = function(b)
    local speed, side = b.speed, 1
    if b.index > 3 then side = -1 end
    if b.age > 5 then speed = speed + 0.01 end
    if b.age > 10 then speed = speed * 0.99 end
    if b.age > 15 then speed = speed + 0.02 end
    if b.age > 20 then speed = speed * 0.98 end
    if b.age > 25 then speed = speed + 0.03 end
    return speed, side * amplitude
  end,
}
local stepping = bullet {
  steps = { forever = true, { wait = 7 }, { rotate = function(b) return (b.y > 0 and 10 or -10) + random(-5, 5) end } },
}
return function()
  for _, kind in ipairs { drawing, long, zero, stepping } do
    kind:ring(0, 20, 1, 0, 8)
  end
  wait(90)
end
