package stage_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"stagerun/stage"
)

// grammar gives the ways to write each <symbol>. The first never leads back to its own symbol, and is used when deep.
var grammar = map[string][]string{
	"x":     {"<int>", "random(-220, 220)", "player.x", "0", "field.left", "field.right", "<huge>"},
	"y":     {"<int>", "random(-250, 250)", "player.y", "player.y + 12", "player.y + 60", "field.top", "player.y + 5"},
	"speed": {"2", "0", "-1.5", "random(0, 6)", "40", "0.5", "1", "4", "500", "<huge>"},
	"huge":  {"1e6", "-1e6", "1e-30", "-0"},
	"many":  {"9", "17", "40", "300"},
	"size":  {"6", "0", "1", "30", "1e4"},
	"span":  {"0", "1", "3", "20"},
	"angle": {"<int>", "270", "90", "aim(0, 0)", "random(-720, 720)", "1e30", "0", "180", "45"},
	"ticks": {"1", "2", "3.5", "7", "20", "140"},
	"count": {"3", "0", "1", "9", "40"},
	"ease":  {`"linear"`, `"in"`, `"out"`, `"smooth"`},
	"term": {
		"b.age", "b.x / 50", "b.index", "b.v", "b.speed / 2", "b.drift_x / 2", "b.aim / 90", "now() / 99", "elapsed() / 99", "shared.wind", "b.radius / 9", "(shared.on and 1 or 2)", "random(0, 3)", "player.x / 50", "2",
		"sin(<term> * 30)", "(<term> + <term>) / 2", "(<term> < <term> and <term> or <term>)", "math.min(<term>, <term>)", "<term> % 3",
	},
	"amount":    {"2", "0.5", "function(b) return math.min(math.abs(<term>), 9) end"},
	"formation": {"ring = <count>", "fan = 3, spread = 40", "line = 2, length = 30, stack = 2, gap = 1", "spray = 4, scatter = 90, offset = 9"},
	"step": {
		"{ wait = <amount> }", "{ wait = <ticks> }", `{ await = "go" }`, `{ await = "edge" }`, "{ vanish = true }", "{ <look> over = <span> }",
		"{ turn = <amount>, v = <amount>, life = <ticks>, over = <span> }", "{ x = <x>, y = <amount>, over = <span> }",
		"{ speed = <amount>, rotate = <amount>, over = <ticks>, ease = <ease> }", "{ aim = <amount> }", "{ drift_x = <amount>, over = <amount> }",
		"{ fire = child, sweep = <amount>, climb = 0.1, with = { v = <amount> } }", "{ fire = function() return child end, <formation> }",
		"{ speed = <speed>, angle = <angle>, drift_y = <amount>, over = <span> }",
		"{ fire = false, angle = 9 }", "{ set = { v = <amount> } }", "{ times = <amount>, with = { v = <amount> }, <step>, <step> }",
		"{ <sound> }", "{ <sound> wait = <ticks> }", "{ <sound> fire = child }",
		"{ fork = true, { wait = 1 }, <step> }", "{ forever = true, { wait = 25 }, <step> }",
		"{ times = <ticks>, { rotate = <amount>, boost = 0.1, over = <span> }, { wait = 1 } }", "{ times = 9, { wait = 2 }, { aim = <amount> } }",
	},
	"look": {
		`--[[look]] color = "red", --[[end]]`, "--[[look]] alpha = 0.5, layer = <int>, --[[end]]", "--[[look]] size = <size>, color = <int>, --[[end]]",
	},
	"sound": {`--[[look]] sound = "pop", --[[end]]`, `--[[look]] sound = "chime", --[[end]]`, "--[[look]] sound = false, --[[end]]"},
	"change": {
		"radius = <size>", "harmless = <flag>, immune = <flag>", "turn = <speed>", "accel = <speed>, max_speed = 9", "accel_y = -0.1, drag = 0.5",
		"drift_x = <speed>", "homing = <span>", "edge = <edge>", "life = <ticks>", "life = false", "v = <int>", "length = <size>, width = <size>",
		"length = <size>", `walls = "bounce", bounces = 2`, "x = <x>", "speed = <speed>, angle = <angle>", "damage = <span>, pierce = <flag>",
		"health = <span>, radius = <size>", "wall = <flag>", "damage_rate = <span>, bomb_rate = <span>", "damage_to = pick(enemies)",
	},
	"end": {"pick(enemies)", "it", "player", "{ <x>, <y> }"},
	"field": {
		"<look> life = 140", "--[[look]] alpha = function(b) return b.age / 9 end, --[[end]] life = 20", "accel = function(b) return math.min(<term>, 9) / 50 end",
		"<sound> life = 90", "steps = { <sound> <step>, <step> }",
		"turn = 1.5", "turn = <speed>", "accel = <speed>", "drag = 1", "min_speed = 2, max_speed = 2", "homing = 180",
		"turn = -0", "accel = -0.05", "drag = 0.02", "max_speed = 3", "homing = 4", "delay = <ticks>", "life = <ticks>",
		"harmless = true", "immune = true", `edge = "keep"`, "steps = { <step>, <step>, <step> }", "steps = { <step>, <step> }",
		"steer = function(b) return math.min(<term>, 9), b.angle + <term> end",
	},
	"motion": {
		"<field>", "<field>", "<field>, <field>", `edge = "wrap", <field>`, `edge = "bounce", <field>`, "accel_y = -0.05, <field>",
		`edge = "bounce", bounces = 1, turn = <speed>`, "accel_x = <speed>, <field>",
		"place = function(b) return 40 * sin(<term>), -b.age end, <field>",
	},
	"child": {`bullet { values = { "v" }, life = 50 }`, `bullet { values = { "v" }, delay = 2, steps = { { rotate = <amount>, over = 9 } } }`},
	"kind": {
		`bullet { values = { "v" }, <motion> }`, `bullet { values = { "v" }, radius = <size>, <motion> }`,
		`bullet { values = { "v" }, length = <size>, walls = "bounce", <field> }`,
		`bullet { values = { "v" }, radius = <amount>, <motion> }`,
		`laser { values = { "v" }, warning = <span>, segments = 1 + <span>, path = function(b) return 99 * b.along, 9 * sin(<term>) end, <motion> }`,
		`bullet { values = { "v" } }:derive { <motion> }`, `emitter { values = { "v" }, steps = { <step>, <step> } }`,
		`laser { values = { "v" }, warning = <span>, grow = <span>, width = <size>, <motion> }`, `laser { values = { "v" }, form = "loose", length = 1 + <size>, <motion> }`,
		`laser { values = { "v" }, form = "curvy", trail = 1 + <span>, width = <size>, <motion> }`,
	},
	"body": {
		"radius = <size>", "wall = true, radius = <size>", "polygon = { { -60, 0 }, { 60, 0 }, { 0, 1 } }, wall = true",
		"capsule = { { 0, 0 }, { 0, 0 } }, radius = <size>, wall = <flag>",
		"life = <ticks>", "harmless = true", "capsule = { { -30, 0 }, { 30, 9 } }, wall = true",
		"polygon = { { -20, 0 }, { 20, 0 }, { 0, -30 } }", "drops = { power = 9, bomb = 1, life = 1 }", "on_death = function(it) <act> end",
	},
	"thing":  {"it", "pick(things)", "pick(things)", "pick(enemies)"},
	"region": {"circle(<x>, <y>, 70)", "circle(<x>, <y>, <size>)", "rect(<x>, <y>, <x>, <y>)", "ray(<x>, <y>, <angle>, 400, <span>)"},
	"act": {
		"it = keep(things, pick(kinds):fire(<x>, <y>, <speed>, <angle>, 1))", "it = keep(things, pick(kinds):ring(<x>, <y>, <speed>, <angle>, <count>))",
		"keep(things, pick(kinds):fan(<x>, <y>, <speed>, <angle>, <count>, 50))", "keep(things, pick(kinds):volley(<x>, <y>, 2, <angle>, { <formation> }))",
		"child:ring(<x>, <y>, 5, 0, <many>)", "it = keep(things, shot:fan(player.x, player.y, <speed>, 90, 3, 30))",
		"keep(enemies, enemy { health = 3, <body> }:spawn(<x>, <y>, <speed>, <angle>))", "keep(enemies, boss())",
		"<thing>:set(<speed>, <angle>)", "<thing>:set(<speed>, <angle>, <ticks>, <ease>)", "<thing>:rotate(<angle>, <ticks>)",
		"<thing>:teleport(<x>, <y>)", "<thing>:kill()", "<thing>:look({ <look> }, <span>)",
		"pcall(it.change, <thing>, { <change> })", "pcall(it.change, <thing>, { <change>, <look> }, <ticks>, <ease>)",
		"<thing>:move(<x>, <y>, <ticks>)", "<thing>:detach()", "print(pcall(it.velocity, <thing>))", "pick(enemies):hurt(<span>)",
		"pcall(function() keep(things, beam:between(<end>, <end>)) end)", `<region>:clear("power")`, "drop(<x>, <y>, { score = <span> })",
		"player:push(<speed>, <speed>)", "player:teleport(<x>, <y>)", "player:freeze(<span>) player:scale_speed(<span>, <ticks>)",
		"player:give { bombs = 1, power = <int>, invulnerable = <span> }", "if math.random(9) == 1 then stop_time(<span>) end",
		`--[[look]] shake(<span>, <ticks>) say("a", { speaker = "b", ticks = <span> }) --[[end]]`,
		`--[[look]] show("it", it) show("velocity", { things, enemies, tasks, kinds, shared }) --[[end]]`,
		`--[[look]] show("boss", enemies[#enemies]) show("it", <flag> and budget or nil) show("phase", phase) --[[end]]`,
		"on_bomb(function() <act> end)", "shared.wind, shared.on = <span>, <flag>", `broadcast("go")`,
		"if math.random(30) == 1 then phase:finish(<flag>) end print(phase.health, phase.time_left)",
		"pick(enemies):move(<x>, <y>, <ticks>)",
		"pcall(it.attach, <thing>, pick(enemies), 30, <angle>, 3)", "pcall(it.attach, <thing>, pick(enemies))",
		"print(pcall(it.position, <thing>)) print(pcall(it.motion, <thing>)) print(pick(enemies):health())",
		"for _, b in ipairs(<thing>:members()) do print(b:position()) end", "print(<region>:clear())",
		"for i, b in ipairs(<region>:bullets()) do if i < 4 then it = b print(b:position()) <act> end end",
		"keep(tasks, task(function() <script> end))", "pick(tasks):cancel()", `signal("go")`,
		"if spend() then <thing>:task(function(it) if spend() then <script> end end) end",
		"if spend() then <thing>:task(function(b, t) while true do t = t + 1 b:rotate(cos(t * 9) + random(-1, 1)) wait(t % 2 + 1) end end, <ticks>) end",
		`if spend() then child:ring(0, 0, 1, 0, 9):task(function(b) for i = 1, 20 do local x, y = b:position()
			if i % 9 == 0 then child:fire(x, y, 1, aim(x, y)) else b:set(1, aim(x, y) + i, i % 3) end wait() end b:kill() end) end`,
		"on_graze(function(it) if spend() then <act> end end)", "on_hit(function(it) if spend() then <act> <act> end end)",
		`--[[look]] sound("boom") --[[end]]`,
		"on_shoot(function() <act> end)", "on_shoot()",
	},
	"pause":  {"wait()", "wait(<ticks>)", "wait(<ticks>)", `await("go")`, "await(<thing>)", "await(pick(tasks))"},
	"script": {"<act>", "<act> <pause> <act>", "<pause> <act> <act>"},
	"loop":   {"task(function() local it = it while true do <act> <act> wait(<ticks> + 3) <act> end end)"},
	"pattern": {`local budget = 1500
		local function spend() budget = budget - 1 return budget > 0 end
		local function pick(list) return list[math.max(1, #list - math.random(0, 5))] end
		local function keep(list, thing) list[#list + 1] = thing return thing end
		local child = <child>
		local beam = laser { warning = <span>, life = 40 }
		local shot = bullet { damage = 1, pierce = <flag>, homing = 5, delay = <span>, life = 60, edge = <edge> }
		local kinds = { <kind>,
			<kind>,
			<kind>,
			<kind> }
		return function()
			local it = child:fire(0, 0, 1, 0)
			local things, enemies, tasks = { it }, { enemy { health = 50 }:spawn(0, 0) }, { task(wait, 9) }
			<loop>
			<loop>
			<loop>
			<loop>
			<loop>
		end`},
	"flag":  {"true", "false"},
	"edge":  {`"cull"`, `"bounce"`, `"wrap"`},
	"arena": {"", "", "margin = 0", "width = 1\nheight = 1", "width = 100\nmargin = 1e6"},
	"ship":  {"", "", "hit_radius = 0", "graze_radius = 0", "speed = 0", "speed = 300", "deathbomb = 0", "pattern = 'b.lua'"},
	"stage": {`duration = 150
		shared = { wind = 1, on = true }
		#--[[look]]
		background = "stars"
		#--[[end]]
		[field]
		<arena>
		[player]
		lives = 50
		invulnerable = <span>
		<ship>
		[[event]]
		pattern = "a.lua"
		duration = 70
		repeat = 2
		every = 50
		<show>
		<second>`},
	"show":     {"", "#--[[look]]\nbackground = { picture = 'grid', speed = <int> }\nshake = <span>\nsay = ['a', { text = 'b', ticks = 9 }]\n#--[[end]]"},
	"entrance": {"", "pattern = 'entrance.lua'"},
	"second": {
		"[[event]]\nname = 'second'\npattern = 'b.lua'\nat = 20",
		"[[event]]\nname = 'boss'\n<entrance>\n[[event.phase]]\nname = 'second'\npattern = 'b.lua'\nhealth = [9, 30, 30, 99]\ndamage_rate = <span>\nclear_to = 'score'\nduration = 30\n<show>\n#--[[look]]\nannounce = true\n#--[[end]]\n[[event.phase]]\npattern = 'a.lua'\nduration = 60",
	},

	"gap": {"1", "2", "30", "127", "128", "129", "256"},
	"quietact": {
		"wait(<gap>)", "wait(<gap>)", `await("go")`, `broadcast("go")`, "task(function() wait(<gap>) <quietact> end)", "stop_time(<gap>)", "phase:finish()",
		"await(bullet { life = <gap> }:fire(99, 99, 0, 0))", "await(bullet {}:fire(99, 99, 2, 90))", "bullet {}:fire(player.x, 0, 2, 270)",
		"bullet { life = <gap> }:ring(99, 99, 0, 0, 40):task(function(b) wait(<gap>) b:rotate(random(0, 9)) wait(<gap>) end)",
		"emitter { steps = { { wait = <gap> } } }:fire(0, 0, 0, 0)", "enemy { life = <gap> }:spawn(99, 99)", "await(enemy { health = 1 }:spawn(0, 0, 1, 90))",
		"enemy { health = 1, on_death = function() task(function() <quietact> print(now()) end) end }:spawn(player.x, player.y + 60)",
		"on_hit(function() print(random(0, 1)) task(function() <quietact> end) end)", "on_graze(function() phase:finish() end)",
		"on_shoot(function() print(now()) end)", "on_bomb(function() task(function() <quietact> end) end)", "boss():move(9, 9, <gap>)",
	},
	"quietpattern": {"return function() <quietact> print(now()) <quietact> print(now()) <quietact> print(now()) end"},
	"quietend":     {"", "duration = <gap>", "duration = <gap>"},
	"quietruns":    {"", "", "repeat = 2", "repeat = 3\nevery = <gap>", "wait_for_enemies = true"},
	"quietstart":   {"at = <gap>", "after = 'a.lua'", "after = 'a.lua'\ndelay = <gap>"},
	"quietlast":    {"pattern = 'c.lua'\n<quietruns>", "pattern = 'c.lua'\ndifficulties = 'hard'", "[[event.phase]]\npattern = 'c.lua'\nduration = <gap>"},
	"quietstage": {`<quietduration>
		[player]
		lives = 2
		invulnerable = <span>
		<ship>
		[[event]]
		pattern = "a.lua"
		at = <span>
		<quietend>
		<quietruns>
		[[event]]
		name = "second"
		pattern = "b.lua"
		<quietstart>
		<quietend>
		<quietruns>
		[[event]]
		name = "last"
		<quietstart>
		<quietend>
		<quietlast>`},
	"quietduration": {"", "", "duration = 600"},
}

var symbol = regexp.MustCompile(`<[a-z]+>`)

func expand(random *rand.Rand, text string, depth int) string {
	const deep = 7
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		if name == "<int>" {
			return fmt.Sprint(random.IntN(600) - 300)
		}
		ways := grammar[strings.Trim(name, "<>")]
		if depth >= deep {
			ways = ways[:1]
		}
		return expand(random, ways[random.IntN(len(ways))], depth+1)
	})
}

func randomStage(random *rand.Rand) (files map[string]string, inputs []stage.Keys) {
	files = map[string]string{
		"stage.toml": expand(random, "<stage>", 0), "a.lua": expand(random, "<pattern>", 0), "b.lua": expand(random, "<pattern>", 0),
		"entrance.lua": expand(random, "return function() boss():move(<x>, <y>, <ticks>) boss():rotate(<angle>, <ticks>) end", 0),
	}
	for len(inputs) < 150 {
		held := stage.Keys(random.IntN(int(stage.Bomb)))
		if random.IntN(20) == 0 {
			held |= stage.Bomb
		}
		for range 1 + random.IntN(20) {
			inputs = append(inputs, held)
		}
	}
	return files, inputs[:150]
}
