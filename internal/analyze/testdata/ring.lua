-- Dense rings from beyond every edge, which leave out the bullets that would pass near one place.
local dot = bullet { radius = 4, life = 320, edge = "keep" }

return function()
  for turn = 0, 5 do
    for angle = turn / 4, 359, 1.5 do
      local x, y = 320 * cos(angle), 320 * sin(angle)
      local aside = (-100 - x) * sin(angle) - (-60 - y) * cos(angle)
      if math.abs(aside) > 14 then dot:fire(x, y, 2, angle + 180) end
    end
    wait(60)
  end
end
