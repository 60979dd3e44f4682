local dart = bullet { radius = 4 }

return function(args)
  while true do
    dart:fire(0, 150, args.speed or 4, aim(0, 150))
    wait(args.every or 8)
  end
end
