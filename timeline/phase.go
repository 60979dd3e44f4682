package timeline

import "slices"

// ItemNames is the kinds of item.
var ItemNames = []string{"power", "score", "bomb", "life"}

func readPhase(table node) Phase {
	requirePattern(table, "phase")
	health := table.get("health")
	if !health.given() && !table.get("duration").given() {
		table.report("this phase would never end: give it health, a duration or both")
	}
	phase := Phase{
		Part: readPart(table), Health: readHealth(health), Bonus: int64(table.get("bonus").number(tallySpan, 0)),
		DamageRate: table.get("damage_rate").number(distanceSpan, 1), BombRate: table.get("bomb_rate").number(distanceSpan, -1), ClearTo: -1,
	}
	for _, rate := range []node{table.get("damage_rate"), table.get("bomb_rate")} {
		if rate.given() && !health.given() {
			rate.report("%s needs health: without it the boss cannot be hurt", rate.name)
		}
	}
	if drops := table.get("drops"); drops.section(dropsSection) {
		for i, name := range ItemNames {
			phase.Drops[i] = int(drops.get(name).number(span{high: 1000, whole: true}, 0))
		}
	}
	if item, ok := table.get("clear_to").text(); ok {
		if phase.ClearTo = slices.Index(ItemNames, fold(item)); phase.ClearTo < 0 {
			table.get("clear_to").report("unknown item %.40q%s", item, nearestOrAll(item, ItemNames))
		}
	}
	return phase
}

// readHealth reads one number for all difficulties, or one for each: in a list, or by their names.
func readHealth(n node) (health [Lunatic + 1]float64) {
	each := slices.Repeat([]node{n}, len(health))
	switch n.raw.(type) {
	case int64, float64, string, bool, nil:
		one := n.number(healthSpan, 0)
		return [...]float64{one, one, one, one}
	}
	if items := n.items(); items != nil {
		each = items
	} else if keys, ok := n.keys(); ok {
		each = make([]node, len(keys))
		for _, key := range keys {
			if difficulty, err := ParseDifficulty(key); err != nil {
				n.get(key).report("%v", err)
			} else if int(difficulty) < len(each) {
				each[difficulty] = n.get(key)
			}
		}
	}
	if len(each) != len(health) || slices.ContainsFunc(each, func(n node) bool { return !n.given() }) {
		n.report("health must be one number, or four: for easy, normal, hard and lunatic")
		return health
	}
	for i := range health {
		health[i] = each[i].number(healthSpan, 0)
	}
	return health
}
