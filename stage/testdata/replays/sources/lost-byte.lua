-- Shift-JIS, in which Lua takes a byte of this string for a backslash.
return function() bullet {}:ring(0, 0, 1, 0, #"•\Ž¦") wait(30) end
