local x, y, sum = 0.5, 1.5, 0
for i = 1, 600000 do
  x = x * 0.999 + y / 3
  y = (y + i) % 17 - x * 0.01
  if x > y then sum = sum + x - y else sum = sum + 1 end
end
return sum
