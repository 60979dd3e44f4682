package sandbox

import (
	"fmt"
	"testing"
)

func TestSparseKeys(t *testing.T) {
	for source, want := range map[string]string{
		`local t = {[0xff0000] = "red", [0xffffff] = "white", [255] = "blue", x = 1} print(t[0xff0000], t[0xff0001], #t)
			for k in pairs(t) do print(k) end`: "red\tnil\t16777215\n255\n16711680\n16777215\nx",
		`local t = {} for i = 0, 26 do t[2 ^ i] = i end print(#t, t[2 ^ 25], table.maxn(t))`:                     "33554432\t25\t67108864",
		`local t = {} rawset(t, 6e7, 1) table.insert(t, 2) print(rawget(t, 6e7), unpack(t, 6e7, 6e7 + 2))`:       "1\t1\t2\tnil",
		`local t = {[6e7] = 1, [5e7] = 2} print(table.remove(t), #t, table.concat(t, "", 5e7), table.getn(t))`:   "1\t50000000\t2\t50000000",
		`local t = {[1e5] = "a"} table.insert(t, 1, "b") print(#t, t[1e5 + 1], table.remove(t, 1), t[1e5])`:      "100001\ta\tb\ta",
		`local t = {} for i = 1, 1000 do t[i] = {[6e7 - i] = i} end print(t[1000][6e7 - 1000])`:                  "1000",
		`local t = setmetatable({[6e7] = 1}, {__len = function() return 7 end}) print(#t, t[6e7])`:               "7\t1",
		`local t = {[7e4] = 1} print((("x"):rep(7e4):gsub("()x$", t):sub(-2))) string[6e7] = 2 print(("")[6e7])`: "x1\n2",
		`local t = {} for i = 1, 2e5 do t[2e5 + 1 - i] = i end table.sort(t) print(t[1], t[2e5], #t)`:            "1\t200000\t200000",
		`local base = {[6e7] = "base", [5e7] = "far"}
			local meta = {__index = base, __newindex = base}
			local t = setmetatable({[6e7] = "own"}, meta)
			t[6e7], t[4e7] = "changed", "new"
			print(t[6e7], t[5e7], base[6e7], base[4e7], rawget(t, 4e7), getmetatable(t) == meta, getmetatable(base))`: "changed\tfar\tbase\tnew\tnil\ttrue\tnil",
	} {
		h := newHarness(t)
		leave(32 << 20)(h)
		h.expectOutput(source, want)
	}
}

// The model keeps the same entries under string keys.
func TestWholeKeysMatchAModel(t *testing.T) {
	for _, span := range []int{300, 80_000, 200_000, 60_000_000} {
		newHarness(t).expectOutput(fmt.Sprintf(`
			local t, model, used = {name = 0}, {}, {}
			for round = 1, 12 do
				for i = 1, 3000 do
					local k = math.random(3) == 1 and used[math.random(#used + 1)] or math.random(%d)
					local v = math.random(round %% 4 == 0 and 1 or 8) > 1 and i or nil
					assert(t[k] == model["k" .. k])
					t[k], model["k" .. k], used[#used + 1] = v, v, k
				end
				local last, count = 0, 0
				for k, v in pairs(t) do
					if k == "name" then assert(#t == last) last = math.huge else
						assert(k > last and model["k" .. k] == v)
						last, count = k, count + 1
					end
				end
				for _ in pairs(model) do count = count - 1 end
				assert(count == 0 and last == math.huge)
				wait()
			end
			for k in pairs(t) do t[k] = nil end
			print(next(t), #t)`, span), "nil\t0")
	}
}
