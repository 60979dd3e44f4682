local points, sum = {}, 0
for i = 1, 1000 do points[#points + 1] = { x = i, y = -i, speed = i / 100 } end
for _ = 1, 100 do
  local near = {}
  for i = 1, #points do
    local p = points[i]
    p.x, p.y = p.x + p.speed, p.y - p.speed
    near[i] = p.x
  end
  for i, x in ipairs(near) do sum = sum + x - i end
  for _, value in pairs(points[1]) do sum = sum + value end
end
return sum
