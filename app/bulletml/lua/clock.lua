-- BulletML's own timekeeping, for the two cases in which plain waits and eased changes would differ from it:
--   A bullet with several actions loses a tick between them, and makes it up in its next waits and changes.
--   Each top action applies its own changes just before it runs, so the ones before it see them a tick later.
-- Where a tick either way does not matter, { wait = n } and a step with no clock.change will do.

local relative_keys = { speed = "boost", angle = "rotate" }

---@param keys string[] What the pattern changes, of speed, angle, drift_x and drift_y.
local function new(keys)
  local clock = {}
  local own_values = { "time", "span", "waited_at" }
  ---@type Step[] One tick, and the changes under way.
  local tick = { { wait = 1 } }
  ---@type Step[] After the last action, changes still run their course.
  clock.finish = {}
  ---@type Step[] Once the clock has caught up, the engine takes over the changes under way.
  clock.hand_over = {}

  for _, key in ipairs(keys) do
    local to, rate, stop = key .. "_to", key .. "_rate", key .. "_stop"
    for _, name in ipairs { to, rate, stop } do table.insert(own_values, name) end
    table.insert(tick, {
      times = function(b) return b.age <= b[stop] and 1 or 0 end,
      { [key] = function(b) return b[to] - b[rate] * (b[stop] - b.age) end },
    })
    local function left(b) return b[stop] - b.age end
    table.insert(clock.finish, { times = left, tick })
    local rest = key == "angle" and { rotate = function(b) return b[to] - b.angle end, over = left }
      or { [key] = function(b) return b[to] end, over = left }
    table.insert(clock.hand_over, { times = function(b) return math.min(left(b), 1) end, rest })
  end

  ---Adds the clock's values to those of a kind.
  ---@param names string[]
  ---@return string[]
  function clock.values(names)
    for _, name in ipairs(own_values) do table.insert(names, name) end
    return names
  end

  ---@param ticks Amount
  ---@return Step
  function clock.wait(ticks)
    return {
      { set = { span = ticks } },
      { set = { time = function(b) return b.time + b.span end, waited_at = function(b) return b.age end } },
      { times = function(b) return b.time - b.age end, tick },
    }
  end

  ---Starts the change that a step describes, dated by the clock.
  ---@param step Step
  ---@return Step
  function clock.change(step)
    local steps = { { set = { span = step.over } } }
    for _, key in ipairs(keys) do
      local to, rate, stop = key .. "_to", key .. "_rate", key .. "_stop"
      local added = relative_keys[key] and step[relative_keys[key]]
      if added or step[key] then
        local function target(b) return added and b[key] + b[to] or b[to] end
        table.insert(steps, { set = { [to] = added or step[key] } })
        table.insert(steps, {
          set = {
            [to] = target,
            [rate] = function(b) return (target(b) - b[key]) / b.span end,
            [stop] = function(b) return math.max(b.time + b.span, b.age + 1) end,
          },
        })
      end
    end
    return steps
  end

  -- The next action starts in a later tick than the last command. Only a wait moves the clock.
  clock.next_action = tick
  ---@type Step
  clock.next_action_after_wait = { times = function(b) return b.waited_at + 1 - b.age end, tick }

  return clock
end

return { new = new }
