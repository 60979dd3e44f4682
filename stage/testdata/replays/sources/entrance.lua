-- A boss's entrance.
return function()
  boss():move(0, -60, 70, "out")
  wait(80)
end
