-- The corners of the language and the library. The test compares what this prints with Lua 5.1.
local function try(...) print(pcall(...)) end

for _, n in ipairs { 1e14, 1e15, 99999999999999, 123456789012345678, 2 ^ 53, 2 ^ 63, 1e100, 1e-4, 1e-5, 5e-324, 100.5, -7, 1 / 0, -1 / 0, 0.1 + 0.7 } do
  print(n, n .. "", string.format("%g|%.3f|%e|%#g|%5.0f|%-+9.2G|%.17g|%010.3g|", n, n, n, n, n, n, n, n))
end
for _, s in ipairs { "", " ", "1 2", "0x", "0xg", "1e", "1e+", ".5", "5.", ".", "-.5e1", "+3", "- 3", "--3", "1_0", "0b1", "0o7", "0X1f", "-0x10", "0x.8p1", "1e999", "\t7\n", "1f" } do
  print("[" .. s .. "]", tonumber(s))
end
print(tonumber("ff", 16), tonumber("0xff", 16), tonumber(" Z ", 36), tonumber("8", 8), tonumber(11, 2), tonumber(nil), tonumber({}))
print(string.format("%5c|%-3c|%i|%u|%#o|%#X|%.0d|%+.3d|% d|%05d|%x|%d", 65, 66, -3.9, 3, 8, 255, 0, 5, 5, -42, 2 ^ 40, "12"))
print(string.format("%q|%5s|%-5s|%.2s|%s", 'a"\\\n\r\0b', "ab", "ab", "abc", 1.5))
print(5 % 3, -5 % 3, 5 % -3, 5.5 % 2, 2 ^ -1, -2 ^ 2, 2 ^ 3 ^ 2, "2" ^ "3", 1e308 * 10, "a" < "B", "" < "a", 1 .. 2)
print(math.fmod(-5, 3), math.modf(-3.25))
print(math.modf(1 / 0))
print(math.ldexp(3, 4), math.frexp(10))
print(math.deg(math.pi), math.rad(90), math.sqrt(2), math.floor(-0.5), math.max(1, "5", 3), math.pow(2, 10), math.log10(1000))
print(math.sin(1), math.cos(1), math.tan(1), math.asin(0.5), math.acos(0.5), math.atan(2), math.atan2(-1, -2))
print(math.sinh(1), math.cosh(1), math.tanh(1), math.exp(2), math.log(10), _VERSION)
print(("abc"):sub(-100, 100), ("abc"):sub(0), ("abc"):sub(3, 2), ("abc"):byte(-1), ("abc"):len(), ("x"):rep(-1), ("é"):upper())
print(("abc"):find("", 10))
print(("a+b"):find("+", 1, true))
print(("abc"):gsub("", "-"))
print(("abc"):gsub("^", "-"))
print(("abc"):gsub("()b()", "%2%1"))
print(("THE (quick) fox"):gsub("%f[%a]%a+", string.lower, 2))
print(("a^b"):gmatch("^b")())
print(select(-2, 1, 2, 3))
print(select(5, 1))
print(unpack({ [0] = 0, 1, 2 }, -1, 3))
print(table.concat({ 1, 2, 3 }, ", ", 2), table.maxn { 1, [7.5] = 1 }, table.getn { 1, 2 }, table.remove({}), table.remove({ 1 }, 3))
local t = { 1, 2, 3 }
table.insert(t, 2, "x")
table.insert(t, 5, "y")
table.insert(t, 0, "z")
print(unpack(t, 0, 7))

try(function() return tonumber() end)
try(function() return tonumber("1", 99) end)
try(function() return select(0) end)
try(function() return ipairs() end)
try(function() return pairs(nil) end)
try(function() return setmetatable({}, 1) end)
try(function() return setmetatable(setmetatable({}, { __metatable = 1 }), {}) end)
try(function() return getmetatable(setmetatable({}, { __metatable = "mine" })) end)
try(function() return table.concat { 1, {} } end)
try(function() return table.insert({}, 1, 2, 3) end)
try(function() return table.sort({ 1, 2 }, 3) end)
try(function() return string.char(256) end)
try(function() return ("%d"):format("x") end)
try(function() return string.format("%d") end)
try(function() return string.format("%y", 1) end)
try(function() return string.format("%100d", 1) end)
try(function() return math.random(0) end)
try(function() return math.random(1, 2, 3) end)
try(function() return ("x"):gsub("x", true) end)
try(function() return ("x"):gsub("x", "%2") end)
try(function() return ("x"):gsub("x", { x = {} }) end)
for _, pattern in ipairs { "%", "[a", "[]", "(a", "a)", "%1", "%0", "%b", "%fa", ("()"):rep(33) } do
  try(function() return ("a"):match(pattern) end)
end
try(function() local t = {} t[0 / 0] = 1 end)
try(function() return t.a.b.c end)
try(function() return t[1].b.c end)
try(function() return "a" .. {} .. "b" end)
try(function() local s = "a" return s .. t end)
try(function() return {} < {} end)
try(function() return nil >= 1 end)
try(function() return #5 end)
try(function() return ("x") * 2 end)
try(function() local s = "x" return -s end)
try(function() local s = "x" s.y = 1 end)
try(function() return t % 2 end)
try(function() for _ = 1, 2, {} do end end)
try(function() for _ in 5 do end end)
try(function() return setmetatable({}, { __index = 5 }).x end)
try(function() local m = {} m.__index = setmetatable(m, m) return m.x end)
try(nil)
try(error, "plain")
try(error, 42, 0)
try(function() error(42) end)
try(function() assert(nil, "why") end)
local function blamesCaller() error("yours", 2) end
try(function() blamesCaller() end)
try(function() return blamesCaller() end)
try(function() error("far", 50) end)
try(setmetatable({}, { __call = function(_, a) return a end }), "called")

local f = "outer"
do
  local f = function() return f end
  print(f())
end
local function count(n) if n == 0 then return "deep" end return count(n - 1) end
print(count(100000))
local function sum(n) if n == 0 then return 0 end return n + sum(n - 1) end
print(sum(10000))
local early, late = {}, 0
repeat
  local x = late
  early[#early + 1], late = function() return x end, late + 1
until x == 2
print(early[1](), early[2](), early[3]())
