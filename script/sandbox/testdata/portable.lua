-- Reports everything by which a platform could show through.

---@param report fun(value: number) takes finite numbers only
return function(report)
  local function text(s)
    local sum = 0
    for i = 1, #s do sum = (sum * 31 + s:byte(i)) % 65521 end
    report(sum)
  end
  -- Splits a number into small parts, so that its last bit counts even if the report is rounded.
  local function number(x)
    if x ~= x or math.abs(x) == math.huge then return text(tostring(x)) end
    local fraction, exponent = math.frexp(x)
    text(string.format("%d %d", math.ldexp(fraction, 53), exponent))
  end

  local nan = 0 / 0
  local samples = { 0, -0, 0.1, -0.7, 1, 2.5, -3, 1e-9, 123.456, 1e15, 2 ^ 63, -1e300, math.huge, nan, -nan }
  for _ = 1, 10 do samples[#samples + 1] = math.random() * 8 - 4 end

  for name, fn in pairs(math) do
    text(name)
    if type(fn) == "function" and name ~= "random" then
      for i, x in ipairs(samples) do
        local first, second = fn(x, samples[i % #samples + 1])
        number(first)
        number(second or 0)
      end
    end
  end
  number(math.random(1000))
  number(math.random(-2 ^ 40, 2 ^ 40))

  for _, x in ipairs(samples) do
    number(x ^ 0.37)
    number(1.0001 ^ x)
    number(x % 0.3)
    number(x * 1.1 + 0.3)
    text(x .. tostring(x) .. string.format("%d %x %c %g %.17g %e %.3f", x, x, x, x, x, x, x))
    text(("abcdef"):sub(x) .. ("abcdef"):sub(1, x) .. tostring((unpack({ 1, 2 }, x, x))))
  end

  for name in pairs(string) do text(name) end
  for name in pairs(table) do text(name) end
  local keyed = {}
  for i = 1, 40 do
    keyed["k" .. i * 7 % 41], keyed[{}], keyed[i + 0.5], keyed[function() end] = i, -i, i * 2, i * 3
    keyed["k" .. i * 3 % 41] = nil
  end
  for _, value in pairs(keyed) do report(value) end

  text(tostring({}) .. tostring(print) .. tostring(text) .. string.format("%s %s", {}, text))
  for _, fails in ipairs {
    function() local none return none[{}] end,
    function() local none none[print] = 1 end,
    function() return {} + 1 end,
    function() return {} < {} end,
    function() return math.floor({}) end,
    function() return ("x"):find("[") end,
    function() error({}) end,
  } do
    text(tostring(select(2, pcall(fails))))
  end

  local ties = {}
  for i = 1, 50 do ties[i] = { rank = i * 7 % 5, id = i } end
  table.sort(ties, function(a, b) return a.rank < b.rank end)
  for _, tie in ipairs(ties) do report(tie.id) end
end
