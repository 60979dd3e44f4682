---@meta
-- The stagerun API, for the Lua language server. Angles are degrees, anticlockwise from +x; speeds are units a tick.

---@alias Shape string|"ball"|"pellet"|"ring"|"bubble"|"rice"|"needle"|"kunai"|"arrow"|"crystal"|"card"|"star"|"heart"|"petal"|"flame"|"butterfly"|"drone"|"moth"|"wisp"|"sigil"|"none"
---@alias Color number|string|"red"|"orange"|"gold"|"yellow"|"lime"|"green"|"teal"|"cyan"|"blue"|"violet"|"purple"|"magenta"|"pink"|"white"|"gray"
---@alias Sound string|false|"none"|"shoot"|"graze"|"hit"|"bomb"|"item"|"extend"|"death"|"laser"|"phase"|"phase_end"|"capture"|"defeat"|"timer"|"shot"|"pop"|"chime"|"boom"|"whoosh"|"charge"
---@alias Ease "linear"|"in"|"out"|"smooth"
---@alias Amount number|fun(b: BulletState): number
---@alias Item "power"|"score"|"bomb"|"life"
---@alias Point [number, number]

---Here and below, an Amount can be a formula only in a kind of bullet or laser, or in its steps.
---@class (exact) LaserLook
---@field shape? Shape A built-in shape, or one of the stage's sprites.
---@field color? Color|Amount A name, "#rrggbb", or a hue in degrees.
---@field size? Amount The drawn radius.
---@field glow? boolean Draw it additively.
---@field alpha? Amount From 0, unseen, to 1.
---@field layer? Amount Higher layers are drawn over lower ones.

---@class (exact) Look: LaserLook
---@field spin? number Degrees a tick by which the picture turns.
---@field stretch? Amount How many times longer it is drawn along its angle.

---What a formula can read of its bullet, besides the kind's own values.
---@class BulletState
---@field age number Moves made; in steer and place, with the coming one.
---@field x number
---@field y number
---@field speed number
---@field angle number Not wrapped to a circle.
---@field aim number The angle to the player; for a shot, to the nearest enemy.
---@field drift_x number
---@field drift_y number
---@field index number Its place in its volley, from 0.
---@field start_x number
---@field start_y number
---@field start_angle number
---@field along number In a laser's path: from 0 at its start to 1 at its end.
---@field radius number
---@field width number
---@field length number
---@field turn number
---@field accel number
---@field accel_x number
---@field accel_y number
---@field drag number
---@field min_speed number
---@field max_speed number
---@field homing number
---@field damage number
---@field [string] number

---@class (exact) LiveEmitterFields
---@field turn? Amount Degrees a tick, before each move.
---@field life? number|false Moves before it is removed; in a change, from now.

---@class (exact) EmitterFields: LiveEmitterFields
---@field sound? Sound Plays when it is fired; for a laser, when its warning ends.
---@field steps? Step|Step[]|false What it does, with no Lua.
---@field values? string[] Names for the numbers that follow the other arguments of a volley.

---@class (exact) LiveMotionFields: LaserLook, LiveEmitterFields
---@field accel? Amount Added to the speed before each move.
---@field accel_x? Amount Added to the drift before each move.
---@field accel_y? Amount Added to the drift before each move.
---@field min_speed? Amount
---@field max_speed? Amount
---@field drag? Amount The share of speed and drift lost each tick, from 0 to 1.
---@field homing? Amount The most degrees a tick that it turns toward its target.
---@field length? Amount Of a straight or loose laser, or of a bullet whose hitbox is a capsule.
---@field edge? "cull"|"bounce"|"wrap"|"keep"
---@field bounces? integer How often it bounces before it flies out.
---@field harmless? boolean
---@field immune? boolean Bombs, clears and walls leave it.

---@class (exact) MotionFields: LiveMotionFields, EmitterFields
---@field delay? number Ticks spent still and harmless before the first move.
---@field steer? false|fun(b: BulletState): number, number Gives the speed and angle for each move.
---@field place? false|fun(b: BulletState): number, number Gives the offset from the start for each move.

---@class (exact) LiveBulletFields: Look, LiveMotionFields
---@field radius? Amount The hit radius; 3 if not given.
---@field damage? Amount Makes it one of the player's shots.
---@field pierce? boolean A shot flies on through enemies.
---@field walls? "stop"|"bounce" What a wall does to it.

---@class (exact) BulletFields: LiveBulletFields, MotionFields

---@class (exact) Course
---@field speed? Amount
---@field angle? Amount
---@field x? Amount At once it teleports, and eased it glides.
---@field y? Amount

---What can change about a live bullet or laser, besides its kind's values by name.
---@class Change: LiveBulletFields, Course
---@field width? Amount Of a laser.
---@field drift_x? Amount
---@field drift_y? Amount

---@class (exact) LaserFields: MotionFields
---@field form? "straight"|"loose"|"curvy"|"path"
---@field width? Amount 6 if not given.
---@field path? false|fun(b: BulletState): number, number Gives the point at b.along: how far ahead, and how far to the left.
---@field segments? integer The straight pieces of a path; 32 if not given.
---@field trail? integer The ticks of its path that make up a curvy laser.
---@field warning? number Ticks that a straight laser is a harmless line.
---@field grow? number Ticks that a straight laser takes to widen, and to fade.

---@class (exact) Formation
---@field ring? number Evenly round a circle.
---@field fan? number Over spread degrees, both ends included.
---@field spread? number
---@field line? number Side by side over length units.
---@field length? number
---@field stack? number Each gap faster than the last.
---@field gap? number
---@field spray? number At random, within scatter degrees and speed_scatter.
---@field scatter? number
---@field speed_scatter? number
---@field offset? number Start this far along the heading.

---@class Step: Change, Formation
---@field sound? Sound Plays when the step begins. Any step can have one.
---@field wait? Amount Pause for some ticks.
---@field await? string Pause until a signal, or "edge".
---@field boost? Amount Added to the bullet's own speed.
---@field climb? Amount Added to the speed last fired.
---@field rotate? Amount Added to the bullet's own angle.
---@field aim? Amount Added to the angle to the player.
---@field sweep? Amount Added to the angle last fired.
---@field over? Amount Ease the change over some ticks.
---@field ease? Ease
---@field fire? Kind|false|fun(): Kind With false, it only gives climb and sweep their start.
---@field set? table<string, Amount> New values for the rest of these steps.
---@field with? table<string, Amount> Values for the bullets fired, or for the steps of this list.
---@field times? Amount Repeat this list.
---@field forever? true Repeat this list without end.
---@field fork? boolean Run this list beside the steps that follow.
---@field vanish? true
---@field [integer] Step|fun(): Step

---@class (exact) Drops
---@field power? integer
---@field score? integer
---@field bomb? integer
---@field life? integer

---@class (exact) EnemyFields: Look
---@field health? number Without it, the enemy cannot be hurt.
---@field damage_rate? number Multiplies the damage that it takes.
---@field bomb_rate? number Takes the place of damage_rate for the built-in bomb.
---@field damage_to? Enemy|false Also takes what this one has taken.
---@field radius? number 12 if not given.
---@field capsule? [Point, Point] With radius, the hitbox.
---@field polygon? Point[] A convex hitbox.
---@field harmless? boolean Touching it is no hit.
---@field wall? boolean It blocks the player, shots and bullets.
---@field life? number Ticks before it leaves.
---@field score? integer
---@field drops? Drops
---@field on_death? fun(enemy: Enemy, x: number, y: number)

---@class (exact) EnemyChange: EnemyFields, Course

---@class (exact) Gift
---@field lives? integer
---@field bombs? integer
---@field power? integer
---@field score? integer
---@field invulnerable? number Safe for at least this many ticks.

---@class Kind
local Kind = {}

---Fires one bullet. The kind's values follow.
---@param x number
---@param y number
---@param speed number
---@param angle number
---@param ... number
---@return Bullet
function Kind:fire(x, y, speed, angle, ...) end

---Fires bullets evenly round a circle, the first at angle.
---@param x number
---@param y number
---@param speed number
---@param angle number
---@param count number
---@param ... number
---@return Group
function Kind:ring(x, y, speed, angle, count, ...) end

---Fires bullets over spread degrees, centered on angle.
---@param x number
---@param y number
---@param speed number
---@param angle number
---@param count number
---@param spread number
---@param ... number
---@return Group
function Kind:fan(x, y, speed, angle, count, spread, ...) end

---Fires any formation.
---@param x number
---@param y number
---@param speed number
---@param angle number
---@param formation Formation
---@param ... number
---@return Group
function Kind:volley(x, y, speed, angle, formation, ...) end

---Fires a straight laser whose ends follow two things or points. It ends when either dies.
---@param from Bullet|Enemy|Player|Point
---@param to Bullet|Enemy|Player|Point
---@param ... number
---@return Bullet
function Kind:between(from, to, ...) end

---Makes a kind that differs in some fields.
---@param fields BulletFields|LaserFields
---@return Kind
function Kind:derive(fields) end

---@class EnemyKind
local EnemyKind = {}

---@param x number
---@param y number
---@param speed? number
---@param angle? number 270 if not given.
---@return Enemy
function EnemyKind:spawn(x, y, speed, angle) end

---@param fields EnemyFields
---@return EnemyKind
function EnemyKind:derive(fields) end

---A bullet, a group or an enemy. On the dead, its methods do nothing.
---@class Handle
local Handle = {}

---For a group, whether any member is.
---@return boolean
function Handle:alive() end

---Sets speed, angle or both, at once or over some ticks.
---@param speed? number
---@param angle? number
---@param ticks? number
---@param ease? Ease
function Handle:set(speed, angle, ticks, ease) end

---@param degrees number
---@param ticks? number
---@param ease? Ease
function Handle:rotate(degrees, ticks, ease) end

---@param x number
---@param y number
function Handle:teleport(x, y) end

---Glides to a point and stops there. It does not wait.
---@param x number
---@param y number
---@param ticks number
---@param ease? Ease "smooth" if not given.
function Handle:move(x, y, ticks, ease) end

---Changes fields by their names in a kind. With ticks, numbers ease there.
---@param fields Change|EnemyChange
---@param ticks? number
---@param ease? Ease
function Handle:change(fields, ticks, ease) end

---@param look Look
---@param ticks? number
---@param ease? Ease
function Handle:look(look, ticks, ease) end

---Moves it with an enemy, in orbit if there is a radius, and ends it with that enemy.
---@param owner Enemy
---@param radius? number
---@param angle? number
---@param turn? number Degrees a tick round the owner.
function Handle:attach(owner, radius, angle, turn) end

---It comes loose from attach, move or between, and flies on by itself.
function Handle:detach() end

---Removes it, with no score, drops or on_death.
function Handle:kill() end

---@class Bullet: Handle
local Bullet = {}

---Gives nil if it is dead.
---@return number x, number y
function Bullet:position() end

---Gives nil if it is dead.
---@return number speed, number angle
function Bullet:motion() end

---Its last move. Gives nil if it is dead.
---@return number x, number y
function Bullet:velocity() end

---Starts a task that ends when this dies.
---@generic T
---@param self T
---@param fn fun(self: T, ...)
---@param ... unknown
---@return Task?
function Bullet:task(fn, ...) end

---@class Group: Handle
local Group = {}

---The live members, in spawn order.
---@return Bullet[]
function Group:members() end

---Starts a task for each live member.
---@param fn fun(b: Bullet, ...)
---@param ... unknown
function Group:task(fn, ...) end

---@class Enemy: Bullet
local Enemy = {}

---Does damage, as a shot does.
---@param amount number
function Enemy:hurt(amount) end

---Gives nil if it is dead.
---@return number
function Enemy:health() end

---@class Task
local Task = {}

---@return boolean
function Task:alive() end

function Task:cancel() end

---@class Region
local Region = {}

---The bullets and lasers that touch it, in spawn order.
---@return Bullet[]
function Region:bullets() end

---Removes the bullets and lasers that touch it, unless immune.
---@param item? Item What each bullet that could hit becomes.
---@return integer count
function Region:clear(item) end

---@class (exact) Player
---@field x number
---@field y number
---@field lives integer
---@field bombs integer
---@field power integer From 0 to 100.
---@field score integer
---@field hits integer
---@field grazes integer
---@field invulnerable integer The ticks of it that are left.
---@field left boolean Whether the key is held.
---@field right boolean Whether the key is held.
---@field up boolean Whether the key is held.
---@field down boolean Whether the key is held.
---@field focus boolean Whether the key is held.
---@field shoot boolean Whether the key is held.
---@field bomb boolean Whether the key is held.
player = {}

---Moves the player once. Walls stop it, and it can meet bullets on the way.
---@param dx number
---@param dy number
function player:push(dx, dy) end

---@param x number
---@param y number
function player:teleport(x, y) end

---Ignores the keys for some steps, from the next on.
---@param ticks number
function player:freeze(ticks) end

---Multiplies the player's speed for some steps, from the next on.
---@param factor number
---@param ticks number
function player:scale_speed(factor, ticks) end

---A negative count takes away.
---@param what Gift
function player:give(what) end

---The boss's phase that is under way.
---@class (exact) Phase
---@field health number Its full health.
---@field time_left integer? Ticks until it times out, or nil if it never does.
phase = {}

---Ends the phase with this step. Outside a fight it cuts off this event.
---@param captured? boolean With false, it earns no bonus.
function phase:finish(captured) end

---What all events see. Formulas read it as it is when they run.
---@type table<string, number|boolean|string>
shared = {}

---@class (exact) Field
---@field left number
---@field right number
---@field bottom number
---@field top number
field = {}

---@param fields? BulletFields
---@return Kind
function bullet(fields) end

---@param fields? LaserFields
---@return Kind
function laser(fields) end

---A still, unseen source that runs steps, and counts as a task of its event.
---@param fields EmitterFields
---@return Kind
function emitter(fields) end

---@param fields? EnemyFields
---@return EnemyKind
function enemy(fields) end

---The boss of the fight under way, or outside one, a stand-in. In the [player] pattern it is nil outside a fight.
---@return Enemy
function boss() end

---Pauses this task. A fraction rounds up.
---@param ticks? number 1 if not given.
function wait(ticks) end

---Pauses this task until a signal comes, a task ends, or a bullet, group or enemy is dead.
---@param what string|Task|Handle
function await(what) end

---Wakes the tasks and steps of this event that await a name.
---@param name string
function signal(name) end

---Wakes the tasks and steps of every event that await a name.
---@param name string
function broadcast(name) end

---Holds bullets, shots, items and the player. Scripts and enemies go on.
---@param ticks number
function stop_time(ticks) end

---Plays a built-in sound, or one from the stage's [sounds]. It changes no result.
---@param name Sound
function sound(name) end

---Scatters items from a point.
---@param x number
---@param y number
---@param items Drops
function drop(x, y, items) end

---Starts a task, which first runs later in this step.
---@param fn function
---@param ... unknown
---@return Task
function task(fn, ...) end

---The stage's clock. In practice it starts where the full run has it.
---@return integer tick
function now() end

---The ticks since this run of the event or phase began.
---@return integer ticks
function elapsed() end

---@param fn? fun(by: Bullet|Enemy)
function on_hit(fn) end

---@param fn? fun(b: Bullet)
function on_graze(fn) end

---Replaces the player's weapon. The function is called every fourth tick while shoot is held.
---@param fn? fun()
function on_shoot(fn) end

---Replaces the built-in bomb. The function is called when the player spends one.
---@param fn? fun()
function on_bomb(fn) end

---@param x number
---@param y number
---@param radius number
---@return Region
function circle(x, y, radius) end

---A rectangle, by two opposite corners.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return Region
function rect(x1, y1, x2, y2) end

---@param x number
---@param y number
---@param angle number
---@param length number
---@param width? number
---@return Region
function ray(x, y, angle, length, width) end

---The angle from a point to the player, from 0 up to 360.
---@param x number
---@param y number
---@return number
function aim(x, y) end

---@param degrees number
---@return number
function sin(degrees) end

---@param degrees number
---@return number
function cos(degrees) end

---@param y number
---@param x number
---@return number degrees From 0 up to 360.
function atan2(y, x) end

---A number from low up to high, from the event's random stream.
---@param low number
---@param high number
---@return number
function random(low, high) end

---Picks the value for the difficulty being played.
---@generic T
---@param easy T
---@param normal T
---@param hard T
---@param lunatic T
---@return T
function difficulty(easy, normal, hard, lunatic) end

---@class (exact) LineFields
---@field speaker? string The name over the text.
---@field portrait? string One of the stage's sprites.
---@field ticks? number How long it shows: 180 unless given.

---Shows a line of text, in place of any other. It does not wait: write `wait(say("..."))` for that.
---@param text string
---@param fields? LineFields
---@return integer ticks How long it shows.
function say(text, fields) end

---Shakes the picture. Nothing in the game moves.
---@param strength number The most units that the picture moves, from 0 to 100.
---@param ticks? number How long it takes to die away: 30 unless given.
function shake(strength, ticks) end

---Puts a value on the window's tools sheet, in place of the last one of that name. It changes nothing in the game.
---A table or a handle is shown as it is at each tick, so one call is enough for it.
---@param name string
---@param value any nil removes the name.
function show(name, value) end
