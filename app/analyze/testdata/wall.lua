-- A wall across the whole field. With args.gap, the bullets near that x are left out.
local brick = bullet { radius = 4 }

return function(args)
  for x = field.left, field.right, 6 do
    if not args.gap or math.abs(x - args.gap) > (args.half_gap or 14) then
      brick:fire(x, args.y or field.top, args.speed or 2, 270)
    end
  end
end
