#!/bin/sh
# Records those of the stored replays that are missing, from sources/. Usage: record.sh STAGERUN
# One that exists has been released, and must go on verifying as it is. idle.replay was played in the window.
set -eu
stagerun=$1
cd "$(dirname "$0")"
root=../../..
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp sources/* "$root/script/sandbox/testdata/portable.lua" "$work"

record() {
  name=$1
  shift
  [ -e "$name.replay" ] || "$stagerun" run "$@" --record "$name.replay" >/dev/null
}

record showcase stagerun/showcase --inputs "$root/patterns/showcase.inputs"
record practice stagerun/showcase --inputs "$work/restless.inputs" --from "Pruning Shears" --difficulty lunatic --seed 9
record features "$work/features.toml" --inputs "$work/restless.inputs" --set count=7
record changes "$work/changes.toml" --inputs "$work/restless.inputs" --from first --health 80%
record sines "$work/sines.lua" --invincible --ticks 10000
record portable "$work/report.lua" --set zebra=1 --set a=2 --set middle=3

"$stagerun" import "$work/imported.xml" -o "$work/imported"
record imported "$work/imported" --invincible --ticks 600

"$stagerun" patterns | while read -r name _; do
  [ "$name" = showcase ] || printf '[[event]]\npattern = "stagerun/%s.lua"\nduration = "15s"\n' "$name"
done >"$work/bundled.toml"
record bundled "$work/bundled.toml" --ticks 30s --inputs "$work/restless.inputs" --invincible --difficulty easy

if [ ! -e failing.replay ] && record failing "$work/failing.lua" 2>/dev/null; then exit 1; fi
