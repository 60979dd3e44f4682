---@meta
-- The stagerun API, for the Lua language server. Angles are degrees, anticlockwise from +x; speeds are units a tick.

---@alias Shape string|"ball"|"pellet"|"ring"|"bubble"|"rice"|"needle"|"kunai"|"arrow"|"crystal"|"card"|"star"|"heart"|"petal"|"flame"|"butterfly"|"drone"|"moth"|"wisp"|"sigil"|"none"
---@alias Color number|string|"red"|"orange"|"gold"|"yellow"|"lime"|"green"|"teal"|"cyan"|"blue"|"violet"|"purple"|"magenta"|"pink"|"white"|"gray"
---@alias Ease "linear"|"in"|"out"|"smooth"
---@alias Amount number|fun(b: BulletState): number
---@alias Point [number, number]

---@class (exact) Look
---@field shape? Shape A built-in shape, or one of the stage's sprites.
---@field color? Color A name, "#rrggbb", or a hue in degrees.
---@field size? number The drawn radius.
---@field glow? boolean Draw it additively.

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
---@field [string] number

---@class (exact) EmitterFields
---@field steps? Step|Step[]|false What it does, with no Lua.
---@field values? string[] Names for the numbers that follow the other arguments of a volley.
---@field turn? number Degrees a tick, before each move.
---@field life? number|false Moves before it is removed.

---@class (exact) MotionFields: Look, EmitterFields
---@field accel? number Added to the speed before each move.
---@field accel_x? number Added to the drift before each move.
---@field accel_y? number Added to the drift before each move.
---@field min_speed? number
---@field max_speed? number
---@field drag? number The share of speed and drift lost each tick, from 0 to 1.
---@field homing? number The most degrees a tick that it turns toward its target.
---@field delay? number Ticks spent still and harmless before the first move.
---@field edge? "cull"|"bounce"|"wrap"|"keep"
---@field bounces? integer How often it bounces before it flies out.
---@field harmless? boolean
---@field immune? boolean Bombs, clears and walls leave it.
---@field steer? false|fun(b: BulletState): number, number Gives the speed and angle for each move.
---@field place? false|fun(b: BulletState): number, number Gives the offset from the start for each move.

---@class (exact) BulletFields: MotionFields
---@field radius? number The hit radius; 3 if not given.
---@field damage? number Makes it one of the player's shots.
---@field pierce? boolean A shot flies on through enemies.

---@class (exact) LaserFields: MotionFields
---@field form? "straight"|"loose"|"curvy"
---@field width? number 6 if not given.
---@field length? number Of a straight or loose laser.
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

---@class (exact) Step: Look, Formation
---@field wait? Amount Pause for some ticks.
---@field await? string Pause until a signal, or "edge".
---@field speed? Amount
---@field boost? Amount Added to the bullet's own speed.
---@field climb? Amount Added to the speed last fired.
---@field angle? Amount
---@field rotate? Amount Added to the bullet's own angle.
---@field aim? Amount Added to the angle to the player.
---@field sweep? Amount Added to the angle last fired.
---@field drift_x? Amount
---@field drift_y? Amount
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
---@field radius? number 12 if not given.
---@field capsule? [Point, Point] With radius, the hitbox.
---@field polygon? Point[] A convex hitbox.
---@field harmless? boolean Touching it is no hit.
---@field wall? boolean It blocks the player, shots and bullets.
---@field life? number Ticks before it leaves.
---@field score? integer
---@field drops? Drops
---@field on_death? fun(enemy: Enemy, x: number, y: number)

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

---@param look Look
function Handle:look(look) end

---Moves it with an enemy, in orbit if there is a radius, and ends it with that enemy.
---@param owner Enemy
---@param radius? number
---@param angle? number
---@param turn? number Degrees a tick round the owner.
function Handle:attach(owner, radius, angle, turn) end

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

---Glides to a point and stops there. It does not wait.
---@param x number
---@param y number
---@param ticks number
---@param ease? Ease "smooth" if not given.
function Enemy:move(x, y, ticks, ease) end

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
---@return integer count
function Region:clear() end

---@class (exact) Player
---@field x number
---@field y number
---@field lives integer
---@field bombs integer
---@field power integer From 0 to 100.
---@field score integer
---@field hits integer
---@field grazes integer
---@field focus boolean
player = {}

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
