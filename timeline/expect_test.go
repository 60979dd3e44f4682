package timeline

import "testing"

func TestExpect(t *testing.T) {
	expect := parse(t, "[expect]\nmax_bullets = 500\noutcome = 'Cleared'\nhits = 0\nmax_hits = 2\nmin_score = 100\n"+oneEvent).Expect
	must(t, expect.Check("cleared", 0, 100, 500).Err())
	wantEqual(t, "stage.toml:4: expected hits = 0, but the run had 2", expect.Check("cleared", 2, 101, 0).Error())
	wantEqual(t, `stage.toml:2: expected max_bullets = 500, but 501 were alive at once
stage.toml:3: expected outcome = "cleared", but the outcome was "game_over"
stage.toml:4: expected hits = 0, but the run had 3
stage.toml:5: expected max_hits = 2, but the run had 3
stage.toml:6: expected min_score = 100, but the score was 99`, expect.Check("game_over", 3, 99, 501).Error())

	must(t, parse(t, oneEvent).Expect.Check("game_over", 3, -1, 501).Err())
}
