-- A laser that turns like the hand of a clock, so the player has to go round with it.
local hand = laser { width = 12, turn = 1, life = 720 }

return function() hand:fire(0, 0, 0, 0) end
