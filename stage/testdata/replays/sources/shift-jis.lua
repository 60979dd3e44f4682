-- 弾幕の表示を予約するソース
local dot = bullet {} --[[ 能力 ]]
local name, long = "たま", [[表]]
return function()
  dot:ring(0, 0, 1, 0, #name + #long)
  wait(30)
end
