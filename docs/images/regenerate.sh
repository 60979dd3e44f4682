#!/bin/sh
# Makes the stored inputs of the bundled stages and the pictures in this folder anew. It needs ImageMagick.
# Usage: docs/images/regenerate.sh STAGERUN
# The patterns are embedded, so build the binary before this, and again after it for the new inputs.
set -eu

stagerun=${1:?usage: $0 STAGERUN}
images=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

way=$scratch/showcase.replay
"$stagerun" analyze stagerun/showcase --require-clear --record "$way"
"$stagerun" info "$way" --force --inputs "$images/../../patterns/showcase.inputs" >/dev/null

start=$("$stagerun" info "$way" | awk '/phase "The Last Rose" starts/ { print $1 }')
"$stagerun" render "$way" --tick $((start + 535)) --scale 1.5 -o "$images/showcase.png"
"$stagerun" render "$way" --from $((start + 470)) --to $((start + 590)) --scale 0.75 --no-panel -o "$scratch/showcase.gif"
convert "$scratch/showcase.gif" -coalesce +dither -colors 64 +map -layers Optimize "$images/showcase.gif"

for difficulty in easy normal hard lunatic; do
	way=$scratch/$difficulty.replay
	"$stagerun" analyze stagerun/voyage --difficulty $difficulty --require-clear --record "$way"
	"$stagerun" info "$way" --force --inputs "$images/../../patterns/testdata/voyage-$difficulty.inputs" >/dev/null
done

# picture NAME ARGUMENTS... renders a small one.
picture() {
	file=$1.png
	shift
	"$stagerun" render "$@" --no-panel -o "$scratch/$file"
	convert "$scratch/$file" -strip +dither -colors 255 "PNG8:$images/$file"
}

way=$scratch/normal.replay
start_of() { "$stagerun" info "$way" | awk -v name="\"$1\" starts" 'index($0, name) { print $1; exit }'; }
"$stagerun" render "$way" --tick $(($(start_of "Total Eclipse") + 1000)) --scale 1.5 -o "$images/voyage.png"

# These are shown in play, some ticks into their part of the voyage.
while read -r name tick section; do
	picture "$name" "$way" --tick $(($(start_of "$section") + tick))
done <<END
aurora 350 Northern Lights
bouquet 437 Flowers from Home
dice 500 Loaded Dice
doors 265 doors
eclipse 900 Total Eclipse
globe 270 A World of Pearls
lightning 412 squall
maelstrom 400 Maelstrom
midas 490 The Golden Shore
mines 345 Minefield
stopwatch 560 Ship's Chronometer
wildfire 350 Signal Fire
END

while read -r name tick; do
	picture "$name" "stagerun/$name" --tick "$tick"
done <<END
breakers 315
butterflies 335
downpour 405
familiars 195
fireworks 310
foxfire 760
frost 95
galleon 600
lanes 130
lanterns 275
lighthouse 720
loom 880
mirror 465
orrery 610
pentagram 755
pincer 755
ricochet 750
rose 535
scouts 235
serpents 700
snowflake 685
spiral 315
END
