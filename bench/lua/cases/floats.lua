local x, y, dx, dy = 0.5, 1.5, 0.25, 0.125
for _ = 1, 600000 do
  dx, dy = dx - x * 0.01, dy - y * 0.02
  x, y = x + dx, y + dy
  if x * x + y * y > 100 then x = x / 2 end
end
return x + y
