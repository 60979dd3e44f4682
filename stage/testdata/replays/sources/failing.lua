-- A run that a script's error ends.
return function()
  bullet {}:ring(0, 0, 1, 0, 12)
  wait(75)
  error("on purpose")
end
